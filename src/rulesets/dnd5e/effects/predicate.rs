//! The tests that narrow a trigger, a target or a modifier, such as "melee, target undead or target fiend".

use super::attribute::{Attribute, Attributes};
use super::context::{Circumstance, Context};
use super::ids::Name;
use crate::rulesets::dnd5e::terms::Ability;

/// It holds when every clause has a literal that does. The default always holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Predicate(Option<Box<Clauses>>);

#[derive(Clone, Debug, Default)]
struct Clauses {
    as_written: Vec<Vec<Literal>>,
    /// Any of these makes it false: the clauses of one literal that masks can say, each negated.
    ruled_out_by: Masks,
    /// Each of the others: what masks can say of it, and the rest of its literals.
    others: Vec<(Masks, Vec<Literal>)>,
}

/// Literals of which any one will do. For the circumstances and for the attributes of each creature, it has the bits that
/// are asked about, and those of them that are wanted clear.
#[derive(Clone, Copy, Debug, Default)]
struct Masks {
    asked: [u64; 3],
    negated: [u64; 3],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal {
    pub fact: Fact,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    Circumstance(Circumstance),
    Damage(Bound),
    Slot(Bound),
    /// An ally can act.
    Ally,
    OwnTurn,
    /// It took the Attack action in this turn.
    Attacked,
    Own(Quality),
    Other(Quality),
}

/// What can be true of one of the two creatures of a [`Context`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quality {
    Attribute(Attribute),
    SameRow,
    Wounded,
    Bloodied,
    Down,
    Concentrating,
    FirstTurn,
    Source,
    /// A lasting or a feature.
    Has(Name),
    /// A lasting that the other of the two gave.
    HasFromOther(Name),
    /// It gave such a lasting to anyone.
    Holding(Name),
    Hp(Bound),
    Size(Bound),
    Cr(Bound),
    Score(Ability, Bound),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    AtMost(f32),
    AtLeast(f32),
}

impl Bound {
    #[inline]
    pub(crate) fn admits(self, value: f32) -> bool {
        match self {
            Self::AtMost(most) => value <= most,
            Self::AtLeast(least) => value >= least,
        }
    }
}

impl Masks {
    /// False if masks cannot say it.
    fn add(&mut self, Literal { fact, is_negated }: Literal) -> bool {
        let (word, bit) = match fact {
            Fact::Circumstance(circumstance) => (0, circumstance.bit()),
            Fact::Own(Quality::Attribute(attribute)) => (1, attribute.bit()),
            Fact::Other(Quality::Attribute(attribute)) => (2, attribute.bit()),
            _ => return false,
        };
        if self.asked[word] & bit != 0 {
            return false;
        }
        self.asked[word] |= bit;
        self.negated[word] |= if is_negated { bit } else { 0 };
        true
    }

    #[inline(always)]
    fn are_met_by(&self, words: [u64; 3]) -> bool {
        (0..3).fold(0, |met, at| met | (words[at] ^ self.negated[at]) & self.asked[at]) != 0
    }
}

impl Clauses {
    #[inline(never)]
    fn others_hold(&self, words: &[u64; 3], is_true: &dyn Fn(Fact) -> bool) -> bool {
        for (masks, rest) in &self.others {
            if !masks.are_met_by(*words) && !rest.iter().any(|literal| is_true(literal.fact) != literal.is_negated) {
                return false;
            }
        }
        true
    }
}

impl Predicate {
    pub(crate) fn of(fact: Fact) -> Self {
        let mut predicate = Self::default();
        predicate.add_clause(vec![Literal { fact, is_negated: false }]);
        predicate
    }

    pub(crate) fn add_clause(&mut self, literals: Vec<Literal>) {
        let clauses = self.0.get_or_insert_default();
        let negated = |literal: Literal| Literal { is_negated: !literal.is_negated, ..literal };
        if !matches!(literals[..], [only] if clauses.ruled_out_by.add(negated(only))) {
            let mut masks = Masks::default();
            let rest = literals.iter().copied().filter(|&literal| !masks.add(literal)).collect();
            clauses.others.push((masks, rest));
        }
        clauses.as_written.push(literals);
    }

    /// Makes it need `other` too.
    pub(crate) fn require(&mut self, other: Self) {
        other.0.into_iter().flat_map(|clauses| clauses.as_written).for_each(|clause| self.add_clause(clause));
    }

    #[inline]
    pub(crate) const fn is_always(&self) -> bool {
        self.0.is_none()
    }

    /// `attributes` are those of the creature of `context` and of the other. `is_true` is asked about what they do not show.
    #[inline(always)]
    pub(crate) fn holds(&self, context: Context, attributes: [Attributes; 2], is_true: &dyn Fn(Fact) -> bool) -> bool {
        self.0.as_ref().is_none_or(|clauses| {
            let words = [context.circumstances(), attributes[0].0, attributes[1].0];
            !clauses.ruled_out_by.are_met_by(words)
                && (clauses.others.is_empty() || clauses.others_hold(&words, is_true))
        })
    }

    /// Whether it asks anything of a creature that a fight can change.
    pub(crate) fn can_change(&self) -> bool {
        self.facts().any(|fact| match fact {
            Fact::Own(quality) | Fact::Other(quality) => match quality {
                Quality::Attribute(attribute) => matches!(attribute, Attribute::Condition(_)),
                other => !matches!(other, Quality::SameRow | Quality::Size(_) | Quality::Cr(_) | Quality::Score(..)),
            },
            _ => false,
        })
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = Fact> {
        self.0.iter().flat_map(|clauses| &clauses.as_written).flatten().map(|literal| literal.fact)
    }
}
