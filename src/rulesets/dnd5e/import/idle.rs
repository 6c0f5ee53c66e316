//! The traits and actions that cannot matter in a fight with no grid, no light and no surprise.

use super::prose::bare;

/// docs/rosters.md lists the same.
#[rustfmt::skip]
pub(super) const IDLE: &[&str] = &[
    // Movement and position.
    "Aggressive", "Air Form", "Amorphous", "Cunning Action", "Earth Glide", "Ethereal Stride", "Flyby", "Freeze",
    "Ice Walk", "Incorporeal Movement", "Move", "Nimble Escape", "Reactive Heads", "Running Leap", "Spider Climb",
    "Standing Leap", "Teleport", "Tree Stride", "Tunneler", "Water Form", "Web Walker",
    // A run-up.
    "Charge", "Pounce", "Trampling Charge",
    // Senses, hiding and surprise.
    "Ambusher", "Blind Senses", "Detect", "Devil's Sight", "Divine Awareness", "Echolocation", "Ethereal Sight",
    "False Appearance", "Faultless Tracker", "Heart Sight", "Illusory Appearance", "Iron Scent", "Keen Hearing",
    "Keen Hearing and Sight", "Keen Hearing and Smell", "Keen Senses", "Keen Sight", "Keen Sight and Smell",
    "Keen Smell", "Read Thoughts", "Sense Magic", "Shadow Stealth", "Shriek", "Snow Camouflage", "Stone Camouflage",
    "Surprise Attack", "Treasure Sense", "Underwater Camouflage", "Web Sense",
    // Light.
    "Ignited Illumination", "Illumination", "Light Sensitivity", "Sunlight Sensitivity", "Sunlight Weakness",
    "Variable Illumination",
    // Breathing, speech and life outside a fight.
    "Amphibious", "Beast of Burden", "Confer Fire Resistance", "Elemental Demise", "Ephemeral", "Hellish Rejuvenation",
    "Hold Breath", "Labyrinthine Recall", "Limited Amphibiousness", "Limited Telepathy", "Mimicry", "Probing Telepathy",
    "Rejuvenation", "Shark Telepathy", "Siege Monster", "Speak with Beasts and Plants", "Telepathic Bond", "Wakeful",
    "Water Breathing",
    // Answers to what nobody in the ruleset can do.
    "Antimagic Susceptibility", "Barbed Hide", "Fey Ancestry", "Immutable Form", "Inscrutable", "Shielded Mind",
    "Turn Defiance", "Turn Resistance",
];

pub(super) fn is_idle(name: &str) -> bool {
    IDLE.contains(&bare(name))
}
