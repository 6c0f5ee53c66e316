//! Where a hit lands, how bad it is, and what it does.

use super::units::Tick;
use crate::dice::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Head,
    Torso,
    WeaponArm,
    OtherLimb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    Critical,
    Serious,
    Light,
    Scratch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wound {
    pub place: Place,
    pub severity: Severity,
}

/// A kind of hit. All its numbers are percentages.
struct Band {
    share: u64,
    /// By [`Place`].
    places: [u64; 4],
    is_always_critical: bool,
}

const BANDS: [Band; 3] = [
    Band { share: 20, places: [15, 85, 0, 0], is_always_critical: true },
    Band { share: 50, places: [2, 98, 0, 0], is_always_critical: false },
    Band { share: 30, places: [10, 0, 12, 78], is_always_critical: false },
];

impl Wound {
    pub(super) const ALL: [Self; 16] = {
        let places = [Place::Head, Place::Torso, Place::WeaponArm, Place::OtherLimb];
        let severities = [Severity::Critical, Severity::Serious, Severity::Light, Severity::Scratch];
        let mut all = [Self { place: Place::Head, severity: Severity::Critical }; 16];
        let mut index = 0;
        while index < all.len() {
            all[index] =
                Self { place: places[index / severities.len()], severity: severities[index % severities.len()] };
            index += 1;
        }
        all
    };

    /// The odds of each of [`Wound::ALL`], so that one roll settles the band, the place and the severity.
    pub(super) fn odds() -> Weights {
        Weights::new(&Self::ALL.map(Self::hits_in_a_million)).expect("the weights add up to a million")
    }

    fn hits_in_a_million(self) -> u64 {
        let in_band = |band: &Band| {
            let severities = match self.place {
                _ if band.is_always_critical => [100, 0, 0, 0],
                Place::Head | Place::Torso => [30, 40, 25, 5],
                Place::WeaponArm | Place::OtherLimb => [10, 25, 45, 20],
            };
            band.share * band.places[self.place as usize] * severities[self.severity as usize]
        };
        BANDS.iter().map(in_band).sum()
    }

    /// What it does when dealt by a weapon of `weapon_damage`. A shot has no `strength_bonus`.
    pub(super) fn harm(self, weapon_damage: u32, strength_bonus: Option<i32>) -> Harm {
        let by_severity = match self.severity {
            Severity::Critical | Severity::Serious => weapon_damage,
            Severity::Light => tenths_of(weapon_damage, 4).max(1),
            Severity::Scratch => 1,
        };
        let by_place = if self.place == Place::Head { tenths_of(by_severity, 15) } else { by_severity };
        let damage = strength_bonus.map_or(by_place, |bonus| by_place.saturating_add_signed(bonus).max(1));
        let (penalty, hesitation) = match self.severity {
            Severity::Serious => (2, 60),
            Severity::Light => (1, 15),
            Severity::Critical | Severity::Scratch => (0, 0),
        };
        let spoils_aim = matches!(self.place, Place::Head | Place::WeaponArm);
        Harm { wound: self, damage, penalty: if spoils_aim { damage } else { penalty }, hesitation }
    }
}

/// Rounded half up.
fn tenths_of(damage: u32, tenths: u32) -> u32 {
    (damage * tenths + 5) / 10
}

/// A wound from one fighter's weapon. The penalty and the hesitation are for a victim who stays standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Harm {
    pub wound: Wound,
    pub damage: u32,
    pub penalty: u32,
    pub hesitation: Tick,
}
