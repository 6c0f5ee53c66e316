//! The scopes in which variables live.

/// One call of a function, or one item of a comprehension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scope(pub u32);

impl Scope {
    pub(super) const MODULE: Self = Self(0);
}
