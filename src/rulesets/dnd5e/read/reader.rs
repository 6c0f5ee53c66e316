//! What is gathered while a creature is read, and what an entry hands down to the tables within it.

use enumset::EnumSet;

use super::formula::Figures;
use crate::input::{InputError, Key, Node, Table, suggest};
use crate::rulesets::dnd5e::effects::{
    Action, ActionId, AttackTables, CreatureId, Lasting, LastingId, Name, Pool, Save,
};
use crate::rulesets::dnd5e::keys::SCORES;
use crate::rulesets::dnd5e::library::Library;
use crate::rulesets::dnd5e::terms::{AVERAGE_SCORE, Ability, Edition, FightingStyle, Rest, Tag};
use crate::text::abridged;

/// What all the creatures of a fight add to.
#[derive(Default)]
pub(super) struct Store {
    /// Without them, every die is rolled by itself.
    pub attack_tables: Option<AttackTables>,
    pub actions: Vec<Action>,
    pub lastings: Vec<Lasting>,
    /// The stat blocks of forms and of summoned creatures, which are read after the combatants.
    pub forms: Vec<Table>,
    pub combatants: usize,
    pub edition: Edition,
}

pub(super) struct Reader<'a> {
    pub store: &'a mut Store,
    pub library: &'a Library,
    pub figures: Figures,
    pub style: FightingStyle,
    /// Such a creature takes no form and summons nothing itself.
    pub is_a_form: bool,
    pub pools: Vec<Pool>,
    pub summons: u8,
    pub can_disable: bool,
    /// The `use` entries, whose names are looked up once all is read: the action, the place of the move, and the entry.
    pub uses: Vec<(ActionId, usize, Node)>,
}

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub name: String,
    /// What a plan calls the action that all this is within.
    pub origin: Option<Name>,
    pub tags: EnumSet<Tag>,
    /// The level at which it is cast, if it is within a spell.
    pub spell_slot: Option<u8>,
    pub concentration: bool,
    pub default_dc: Option<u32>,
    /// Whether it is a lasting's or a feature's.
    pub is_held: bool,
    /// The save that it follows.
    pub save: Option<Save>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(store: &'a mut Store, library: &'a Library, figures: Figures, is_a_form: bool) -> Self {
        let (style, pools, summons, can_disable, uses) = Default::default();
        Self { store, library, figures, style, is_a_form, pools, summons, can_disable, uses }
    }

    pub(super) fn add_action(&mut self, action: Action) -> ActionId {
        self.store.actions.push(action);
        ActionId(self.store.actions.len() as u32 - 1)
    }

    pub(super) fn action_at(&mut self, id: ActionId) -> &mut Action {
        &mut self.store.actions[id.0 as usize]
    }

    pub(super) fn add_lasting(&mut self, lasting: Lasting) -> LastingId {
        self.store.lastings.push(lasting);
        LastingId(self.store.lastings.len() as u32 - 1)
    }

    pub(super) fn add_form(&mut self, table: Table) -> CreatureId {
        let place = self.store.forms.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.store.forms.push(table);
            self.store.forms.len() - 1
        });
        CreatureId((self.store.combatants + place) as u32)
    }

    pub(super) fn add_pool(&mut self, name: &str, size: u32, recovers: Option<Rest>) -> u16 {
        self.pools.push(Pool {
            name: name.to_owned(),
            size,
            recovers: recovers.unwrap_or_default(),
            recharge: None,
            slot: 0,
        });
        self.pools.len() as u16 - 1
    }

    pub(super) fn find_pool(&self, name: &str) -> Option<u16> {
        let key = Name::of(name);
        self.pools.iter().position(|pool| Name::of(&pool.name) == key).map(|place| place as u16)
    }

    /// The pool that `key` names.
    pub(super) fn pool(&self, table: &Table, key: Key) -> Result<Option<u16>, InputError> {
        let Some(name) = table.text(key) else { return Ok(None) };
        let unknown = || {
            let help = match self.pools.is_empty() {
                true => "give it a feature with `pools`, or give the action `uses`".to_owned(),
                false => suggest(name, self.pools.iter().map(|pool| pool.name.as_str())),
            };
            table.error(key, format!("this creature has no pool `{}`", abridged(name))).help(help)
        };
        self.find_pool(name).ok_or_else(unknown).map(Some)
    }
}

pub(super) fn tables(table: &Table, key: Key) -> impl Iterator<Item = &Table> {
    table.items(key).iter().filter_map(Node::table)
}

pub(crate) fn score(table: &Table, ability: Ability) -> u32 {
    table.whole(SCORES[ability as usize]).unwrap_or(AVERAGE_SCORE)
}

pub(super) fn is_set(table: &Table, key: Key) -> bool {
    table.flag(key).unwrap_or(false)
}

pub(super) fn required<T>(table: &Table, what: &str, key: Key, value: Option<T>) -> Result<T, InputError> {
    value.ok_or_else(|| table.error(key, format!("this {what} has no `{}`", key.name)).help(key.doc))
}
