"""The Lone Wolf gamebooks: a combat ratio, a random number, and the Combat Results Table.

The first hero who stands fights the enemies one after another.
"""
from oddsmith.rules import *

K = 1_000_000  # Killed outright.

# The endurance that each side loses, as (enemy, hero). There is a row for each band of the combat ratio, and in it
# a pair for each random number: 1 to 9, and then 0.
RESULTS = [
    [(0, K), (0, K), (0, 8), (0, 8), (1, 7), (2, 6), (3, 5), (4, 4), (5, 3), (6, 0)],  # -11 or less
    [(0, K), (0, 8), (0, 7), (1, 7), (2, 6), (3, 6), (4, 5), (5, 4), (6, 3), (7, 0)],  # -10, -9
    [(0, 8), (0, 7), (1, 6), (2, 6), (3, 5), (4, 5), (5, 4), (6, 3), (7, 2), (8, 0)],  # -8, -7
    [(0, 6), (1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 0), (9, 0)],  # -6, -5
    [(1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 1), (9, 0), (10, 0)],  # -4, -3
    [(2, 5), (3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 2), (9, 1), (10, 0), (11, 0)],  # -2, -1
    [(3, 5), (4, 4), (5, 4), (6, 3), (7, 2), (8, 2), (9, 1), (10, 0), (11, 0), (12, 0)],  # 0
    [(4, 5), (5, 4), (6, 3), (7, 3), (8, 2), (9, 2), (10, 1), (11, 0), (12, 0), (14, 0)],  # +1, +2
    [(5, 4), (6, 3), (7, 3), (8, 2), (9, 2), (10, 2), (11, 1), (12, 0), (14, 0), (16, 0)],  # +3, +4
    [(6, 4), (7, 3), (8, 3), (9, 2), (10, 2), (11, 1), (12, 0), (14, 0), (16, 0), (18, 0)],  # +5, +6
    [(7, 4), (8, 3), (9, 2), (10, 2), (11, 2), (12, 1), (14, 0), (16, 0), (18, 0), (K, 0)],  # +7, +8
    [(8, 3), (9, 3), (10, 2), (11, 2), (12, 2), (14, 1), (16, 0), (18, 0), (K, 0), (K, 0)],  # +9, +10
    [(9, 3), (10, 2), (11, 2), (12, 2), (14, 1), (16, 1), (18, 0), (K, 0), (K, 0), (K, 0)],  # +11 or more
]
EVEN = 6  # The row for a ratio of 0.


def row_for(ratio: int) -> int:
    bands = min(EVEN, (abs(ratio) + 1) // 2)
    return EVEN + bands if ratio > 0 else EVEN - bands


class Fighter(Combatant):
    combat_skill: int
    """A new Kai has 1d10+9, before any bonus."""
    endurance: Health
    """A new Kai has 1d10+19."""
    weaponskill: bool = False
    """Whether it holds the weapon that it is skilled in: +2."""
    mindblast: bool = False
    """+2 against a foe that is not immune. For an enemy, this is the psychic attack that costs the hero 2."""
    immune_to_mindblast: bool = False
    """For a hero, this is Mindshield."""
    unarmed: bool = False
    """Whether it fights with no weapon: -4."""

    def skill_against(self, foe: "Fighter") -> int:
        blasts = self.mindblast and not foe.immune_to_mindblast
        weapon = -4 if self.unarmed else 2 if self.weaponskill else 0
        return self.combat_skill + weapon + (2 if blasts else 0)

    def lose(self, endurance: int) -> None:
        self.endurance = max(0, self.endurance - endurance)


class Combat(Fight):
    evade_after: int = -1
    """The rounds after which the book lets the hero evade; -1 for never. It costs a round's wounds, and is a draw."""
    _rounds_until_evasion: int = 0

    def start(self) -> None:
        self._rounds_until_evasion = max(0, self.evade_after)

    def play_round(self) -> None:
        hero, enemy = self.hero, self.enemy
        may_evade = self.evade_after >= 0 and self._rounds_until_evasion == 0
        evades = may_evade and ask(hero, "Evade?", usually=False)

        ratio = hero.skill_against(enemy) - enemy.skill_against(hero)
        random_number = die(10)  # A 10 stands for the table's 0.
        to_enemy, to_hero = RESULTS[row_for(ratio)][random_number - 1]
        hero.lose(to_hero)
        if not evades:
            enemy.lose(to_enemy)
        say(f"At a ratio of {ratio:+d}, a {random_number % 10} leaves "
            f"{hero.name} with {hero.endurance} and {enemy.name} with {enemy.endurance}")
        if not hero.allies:
            lose()  # Even if the same round kills the enemy.
        if evades and hero.standing:
            say(f"{hero.name} gets away")
            draw()
        # Counting stops once it no longer matters, which keeps exact odds quick.
        if self.evade_after > 0 and not may_evade:
            self._rounds_until_evasion -= 1
