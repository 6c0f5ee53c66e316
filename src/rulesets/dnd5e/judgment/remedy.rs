//! Options that undo harm. Their worth hangs on who is hurt, which is quick to see without following the whole action.

use enumset::EnumSet;
use smallvec::SmallVec;

use crate::engine::Side;
use crate::rulesets::dnd5e::effects::{Activity, Aim, Change, Context};
use crate::rulesets::dnd5e::situation::{Offer, Situation};
use crate::rulesets::dnd5e::terms::{Condition, Who};

/// All that an option is good for.
#[derive(Default, PartialEq)]
pub(super) struct Remedy {
    pub heals: Option<Healing>,
    pub revives: bool,
    pub cures: EnumSet<Condition>,
    /// The side on which it ends the spells of foes.
    pub dispels: Option<Side>,
}

#[derive(PartialEq)]
pub(super) struct Healing {
    /// The mean, for each variant.
    pub amounts: SmallVec<[f32; 4]>,
    /// That of its highest slot.
    pub most: f32,
    pub who: Who,
    pub reach: Reach,
    /// Whether its test may leave out an ally.
    pub is_choosy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// So many each get the amount.
    Each(u32),
    /// It is divided, and raises none past this share of its maximum.
    Shared(f32),
}

impl Remedy {
    /// None unless all that `offer` does is to undo some harm.
    pub(super) fn of(situation: Situation, who: usize, offer: Offer) -> Option<Self> {
        let (cast, side, mut remedy) = (situation.cast, situation.status(who).side, Self::default());
        let first = cast[offer.variants[0]].activities().next().filter(|it| it.effect.damage.is_empty())?;
        for change in &first.effect.changes {
            match (change, first.targets.who) {
                (Change::Dispel, Who::Foes) => remedy.dispels = Some(side.opponent()),
                (Change::Dispel, _) => remedy.dispels = Some(side),
                (_, Who::Foes | Who::Target | Who::Source) => return None,
                (Change::Heal(_), _) => remedy.heals = Some(Healing::of(situation, who, offer, first)?),
                (Change::Revive, _) => remedy.revives = true,
                (&Change::Cure(conditions), _) => remedy.cures |= conditions,
                _ => return None,
            }
        }
        (!first.effect.changes.is_empty()).then_some(remedy)
    }
}

impl Healing {
    /// `first` is the first activity of the cheapest variant.
    fn of(situation: Situation, who: usize, offer: Offer, first: &Activity) -> Option<Self> {
        let (cast, targets) = (situation.cast, &first.targets);
        let is_reached = |ally| situation.holds(&targets.only, Context::of(who).toward(ally));
        let is_choosy = targets.only.can_change() || !cast.kinds(cast.side_of(who)).all(is_reached);
        let only_heals = |it: &Activity| it.attack.is_none() && it.effect.damage.is_empty() && it.effect.save.is_none();
        let amount = |activity: &Activity| match activity.targets.aim {
            Aim::Shared(total, _) => Some(total as f32),
            _ => activity
                .effect
                .changes
                .iter()
                .find_map(|it| if let Change::Heal(amount) = it { Some(amount.mean()) } else { None }),
        };
        let amounts: SmallVec<_> =
            offer.variants.iter().map(|&id| amount(cast[id].activities().next()?)).collect::<Option<_>>()?;
        let reach =
            if let Aim::Shared(_, most) = targets.aim { Reach::Shared(most.get()) } else { Reach::Each(targets.count) };
        cast[offer.variants[0]].activities().all(only_heals).then_some(Self {
            most: *amounts.last()?,
            amounts,
            who: targets.who,
            reach,
            is_choosy,
        })
    }
}
