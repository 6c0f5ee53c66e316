//! The keys of a 5e scenario.

use strum::VariantNames;

use super::{Ability, Condition, Cost, DamageType, Feature, FightingStyle, Targeting, Weapon};
use crate::input::{Choice, Key, Kind, MAX_HEALTH};
use crate::rulesets::{COUNT, FROM, NAME};

/// The limit for the attacks of one action, and for a creature's actions.
pub(super) const MAX_ATTACKS: i64 = 100;
const MAX_TARGETS: i64 = 200;

pub(super) const EMPTY: &str = "none";
pub(super) const SHIELD: &str = "shield";
pub(super) const DUAL_WIELDER: &str = "dual_wielder";
/// What narrows a resistance to attacks that are not magical.
pub(crate) const NONMAGICAL: &str = "nonmagical ";

pub(crate) const AC: Key =
    Key::new("ac", Kind::STAT, "Armor class, with shield, style and feats counted").or(&["armor_class", "armor"]);
pub(crate) const HP: Key = Key::new(
    "hp",
    // Dice may roll under 1, which counts as 1.
    Kind::Either(&[Kind::Whole(1, MAX_HEALTH), Kind::Dice(-MAX_HEALTH, MAX_HEALTH)]),
    "Maximum hit points: a number, or dice rolled for each creature in each fight",
)
.or(&["lp", "health", "hit_points", "life_points", "max_hp", "hp_max", "max_hit_points", "max_health", "max_lp"]);
pub(crate) const START_HP: Key =
    Key::new("start_hp", Kind::Whole(0, MAX_HEALTH), "The hit points it starts with, where 0 is dying; default `hp`")
        .or(&["starting_hp", "current_hp", "current_hit_points", "start_lp", "start_health"]);

pub(crate) const STRENGTH: Key = Key::new("strength", Kind::STAT, "Ability score; default 10").or(&["str"]);
pub(crate) const DEXTERITY: Key = Key::new("dexterity", Kind::STAT, "Ability score; default 10").or(&["dex"]);
pub(crate) const CONSTITUTION: Key = Key::new("constitution", Kind::STAT, "Ability score; default 10").or(&["con"]);
pub(crate) const INTELLIGENCE: Key = Key::new("intelligence", Kind::STAT, "Ability score; default 10").or(&["int"]);
pub(crate) const WISDOM: Key = Key::new("wisdom", Kind::STAT, "Ability score; default 10").or(&["wis"]);
pub(crate) const CHARISMA: Key = Key::new("charisma", Kind::STAT, "Ability score; default 10").or(&["cha"]);
/// By [`Ability`].
pub(crate) const SCORES: [Key; 6] = [STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA];

const fn save_bonus(ability: Ability) -> Key {
    Key { kind: Kind::BONUS, doc: "The whole bonus; default: the ability's modifier", ..SCORES[ability as usize] }
}

pub(crate) const LEVEL: Key =
    Key::new("level", Kind::POSITIVE, "Sets proficiency and the size of features; default 1").or(&["lvl"]);
pub(crate) const INITIATIVE: Key = Key::new("initiative", Kind::BONUS, "Bonus; default: the Dexterity modifier").or(&[
    "init",
    "initiative_bonus",
    "initiative_modifier",
]);
pub(crate) const SAVES: Key = Key::new(
    "saves",
    Kind::Table(&[
        save_bonus(Ability::Strength),
        save_bonus(Ability::Dexterity),
        save_bonus(Ability::Constitution),
        save_bonus(Ability::Intelligence),
        save_bonus(Ability::Wisdom),
        save_bonus(Ability::Charisma),
    ]),
    "Saving throw bonuses, by ability",
)
.or(&["saving_throws"]);

/// The weapons' names, and then `others`.
const fn weapons_and<const N: usize>(others: &[&'static str]) -> [&'static str; N] {
    let mut names = [""; N];
    let (weapons, rest) = names.split_at_mut(Weapon::VARIANTS.len());
    weapons.copy_from_slice(Weapon::VARIANTS);
    rest.copy_from_slice(others);
    names
}

const fn weapon_choice(names: &'static [&'static str]) -> Kind {
    let synonyms = &[
        ("crossbow, light", "light_crossbow"),
        ("crossbow, hand", "hand_crossbow"),
        ("crossbow, heavy", "heavy_crossbow"),
        ("staff", "quarterstaff"),
    ];
    Kind::Choice(Choice { what: "weapon", names, synonyms })
}

const IN_MAIN_HAND: Kind = weapon_choice(&weapons_and::<{ Weapon::VARIANTS.len() + 1 }>(&[EMPTY]));
const IN_OFF_HAND: Kind = weapon_choice(&weapons_and::<{ Weapon::VARIANTS.len() + 2 }>(&[EMPTY, SHIELD]));
pub(crate) const WEAPON: Key = Key::new("weapon", weapon_choice(Weapon::VARIANTS), "The weapon").or(&["name"]);
pub(crate) const BONUS: Key = Key::new("bonus", Kind::BONUS, "Makes it magical, and adds to hit and to damage");
const MAGIC_WEAPON: Kind = Kind::Table(&[WEAPON, BONUS]);
pub(crate) const MAIN_HAND: Key =
    Key::new("main_hand", Kind::Either(&[IN_MAIN_HAND, MAGIC_WEAPON]), "A weapon").or(&["weapon"]);
pub(crate) const OFF_HAND: Key =
    Key::new("off_hand", Kind::Either(&[IN_OFF_HAND, MAGIC_WEAPON]), "A second weapon, or a shield");
pub(crate) const ATTACKS: Key =
    Key::new("attacks", Kind::Whole(1, MAX_ATTACKS), "Main-hand attacks per Attack action; default 1");
pub(crate) const FIGHTING_STYLE: Key = Key::new(
    "fighting_style",
    Kind::Choice(Choice {
        what: "fighting style",
        names: FightingStyle::VARIANTS,
        synonyms: &[
            ("two-weapon fighting", "two_weapon"),
            ("great weapon fighting", "great_weapon"),
            ("duelling", "dueling"),
        ],
    }),
    "Its fighting style",
)
.or(&["style"]);
pub(crate) const FEATS: Key =
    Key::new("feats", Kind::List(&Kind::choice("feat", &[DUAL_WIELDER])), "Its feats").or(&["feat"]);
pub(crate) const TWO_WEAPON: Key =
    Key::new("two_weapon", Kind::Flag, "Fight with both hands; default: true when `off_hand` is a weapon");

const ABILITY: Kind = Kind::Choice(Choice {
    what: "ability",
    names: Ability::VARIANTS,
    synonyms: &[
        ("str", "strength"),
        ("dex", "dexterity"),
        ("con", "constitution"),
        ("int", "intelligence"),
        ("wis", "wisdom"),
        ("cha", "charisma"),
    ],
});
pub(crate) const DAMAGE: Key =
    Key::new("damage", Kind::List(&Kind::Text), "Dice and an optional type, as in \"2d8+4 bludgeoning\", or a list")
        .or(&["dmg"]);
pub(crate) const SAVE: Key = Key::new("save", ABILITY, "The saving throw that resists it");
pub(crate) const DC: Key = Key::new("dc", Kind::STAT, "What the saving throw must reach");
pub(crate) const HALF: Key = Key::new("half", Kind::Flag, "Whether a passed save still takes half; default true");
pub(crate) const CONDITION: Key =
    Key::new("condition", Kind::choice("condition", Condition::VARIANTS), "What a failed save brings");
pub(crate) const ROUNDS: Key = Key::new("rounds", Kind::POSITIVE, "The most rounds that the condition lasts");
pub(crate) const REPEAT_SAVE: Key =
    Key::new("repeat_save", Kind::Flag, "Whether the victim saves again at the end of its turns; default true");
pub(crate) const MAGICAL: Key =
    Key::new("magical", Kind::Flag, "Passes \"nonmagical\" resistances, and meets `magic_resistance`");
pub(crate) const EFFECT: Key = Key::new(
    "effect",
    Kind::Table(&[SAVE, DC, DAMAGE, HALF, CONDITION, ROUNDS, REPEAT_SAVE, MAGICAL]),
    "A saving throw that a hit forces",
);

/// The name of an attack or of an action.
pub(crate) const TITLE: Key = Key::new("name", Kind::Text, "What the log calls it");
pub(crate) const TO_HIT: Key = Key::new("to_hit", Kind::BONUS, "The attack bonus").or(&["attack_bonus", "hit"]);
/// The `count` of an attack or of an action.
pub(crate) const TIMES: Key = Key::new("count", Kind::Whole(1, MAX_ATTACKS), "How many such attacks; default 1");
pub(crate) const RANGED: Key = Key::new("ranged", Kind::Flag, "Whether it is a ranged attack; default false");
pub(crate) const FINESSE: Key = Key::new("finesse", Kind::Flag, "Whether it is made with a finesse weapon");
pub(crate) const ATTACK: Key = Key::new(
    "attack",
    Kind::List(&Kind::Table(&[TITLE, TO_HIT, DAMAGE, TIMES, RANGED, FINESSE, MAGICAL, EFFECT])),
    "A stat block's attacks. All of them, in order, make up the Attack action",
);

pub(crate) const COST: Key = Key::new(
    "cost",
    Kind::Choice(Choice { what: "cost", names: Cost::VARIANTS, synonyms: &[("bonus action", "bonus")] }),
    "What it spends; default \"action\"",
);
pub(crate) const USES: Key = Key::new("uses", Kind::STAT, "How often it can be used in a fight");
pub(crate) const RECHARGE: Key =
    Key::new("recharge", Kind::Whole(1, 6), "Once spent, it is ready again on a d6 of this or more");
pub(crate) const TARGETS: Key =
    Key::new("targets", Kind::Whole(1, MAX_TARGETS), "How many foes must save, picked at random; default 1");
pub(crate) const HEAL: Key = Key::new("heal", Kind::Dice(-MAX_HEALTH, MAX_HEALTH), "The hit points that it restores");
pub(crate) const BELOW: Key =
    Key::new("below", Kind::Decimal(0.0, 1.0), "Heal those at or under this share of their maximum; default 0");
#[rustfmt::skip]
pub(crate) const ACTION: Key = Key::new(
    "action",
    Kind::List(&Kind::Table(&[
        TITLE, COST, USES, RECHARGE, TO_HIT, DAMAGE, TIMES, RANGED, EFFECT, SAVE, DC, TARGETS, HALF, CONDITION, ROUNDS,
        REPEAT_SAVE, MAGICAL, HEAL, BELOW,
    ])),
    "Spells, breath and healing. The first usable one is taken",
);

pub(crate) const FEATURES: Key = Key::new(
    "features",
    Kind::List(&Kind::Choice(Choice {
        what: "feature",
        names: Feature::VARIANTS,
        synonyms: &[("reckless", "reckless_attack")],
    })),
    "Class features and monster traits",
)
.or(&["feature"]);

#[rustfmt::skip]
const GUARDED_AGAINST: Kind = Kind::List(&Kind::choice("damage type", &[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant",
    "slashing", "thunder", "nonmagical acid", "nonmagical bludgeoning", "nonmagical cold", "nonmagical fire",
    "nonmagical force", "nonmagical lightning", "nonmagical necrotic", "nonmagical piercing", "nonmagical poison",
    "nonmagical psychic", "nonmagical radiant", "nonmagical slashing", "nonmagical thunder",
]));
pub(crate) const RESISTANCES: Key = Key::new("resistances", GUARDED_AGAINST, "The damage types that it takes half of")
    .or(&["resistance", "damage_resistances"]);
pub(crate) const IMMUNITIES: Key = Key::new("immunities", GUARDED_AGAINST, "The damage types that it takes none of")
    .or(&["immunity", "damage_immunities"]);
pub(crate) const VULNERABILITIES: Key =
    Key::new("vulnerabilities", GUARDED_AGAINST, "The damage types that it takes twice")
        .or(&["vulnerability", "damage_vulnerabilities"]);
#[rustfmt::skip]
pub(crate) const CONDITION_IMMUNITIES: Key = Key::new(
    "condition_immunities",
    // A stat block may list any of the SRD's, played or not.
    Kind::List(&Kind::choice("condition", &[
        "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
        "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
    ])),
    "The conditions that it never has",
);

pub(crate) const TARGET: Key = Key::new(
    "target",
    Kind::choice("target", Targeting::VARIANTS),
    "Whom it attacks; default \"weakest\" for heroes and \"random\" for enemies",
);
pub(crate) const DEATH_SAVES: Key =
    Key::new("death_saves", Kind::Flag, "Whether it lies dying at 0 hit points; default true for heroes only");
pub(crate) const LEGENDARY_RESISTANCE: Key =
    Key::new("legendary_resistance", Kind::STAT, "The failed saves that it turns into passes")
        .or(&["legendary_resistances"]);
/// The `hp` of regeneration.
pub(crate) const REGAINED: Key =
    Key::new("hp", Kind::Whole(0, MAX_HEALTH), "The hit points regained at the start of its turn")
        .or(&["lp", "health"]);
pub(crate) const STOPPED_BY: Key = Key::new(
    "stopped_by",
    Kind::List(&Kind::choice("damage type", DamageType::VARIANTS)),
    "The damage types that stop it for a turn",
);
pub(crate) const REGENERATION: Key = Key::new(
    "regeneration",
    Kind::Either(&[REGAINED.kind, Kind::Table(&[REGAINED, STOPPED_BY])]),
    "Healing on each of its turns, while it has at least 1 hit point",
);
pub(crate) const NOT_PLAYED: Key =
    Key::new("not_played", Kind::List(&Kind::Text), "Traits and actions that are left out; results warn of them");

#[rustfmt::skip]
pub(crate) const COMBATANT_KEYS: &[Key] = &[
    NAME, FROM, COUNT, AC, HP, START_HP, STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA, LEVEL,
    INITIATIVE, SAVES, MAIN_HAND, OFF_HAND, ATTACKS, FIGHTING_STYLE, FEATS, TWO_WEAPON, ATTACK, ACTION, FEATURES,
    RESISTANCES, IMMUNITIES, VULNERABILITIES, CONDITION_IMMUNITIES, TARGET, DEATH_SAVES, LEGENDARY_RESISTANCE,
    REGENERATION, NOT_PLAYED,
];
