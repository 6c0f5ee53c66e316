"""The Fighting Fantasy gamebooks: skill, stamina, and Test your Luck.

The first hero who stands fights the enemies one after another, or all at once with `together`.
"""
from oddsmith.rules import *


class Fighter(Combatant):
    skill: int
    """Added to 2d6 for the attack strength. A new adventurer has 1d6+6."""
    stamina: Health
    """A new adventurer has 2d6+12."""
    luck: int = 0
    """A new adventurer has 1d6+6. Only a hero tests it."""
    wound: int = 2
    """The stamina that its blows take."""

    def attack_strength(self) -> int:
        return roll("2d6") + self.skill

    def luck_test(self) -> bool:
        """Two dice at or under luck are lucky. Either way, luck wears down by a point."""
        luck_test = roll("2d6")
        is_lucky = luck_test <= self.luck
        self.luck -= 1
        count("luck_tests")
        say(f"{self.name} tests luck, and is {'lucky' if is_lucky else 'unlucky'}")
        return is_lucky

    @property
    def can_be_lucky(self) -> bool:
        return self.luck >= 2


class Battle(Fight):
    together: bool = False
    """Whether all enemies fight at once. The hero can wound only one of them in a round."""
    escape_after: int = -1
    """The rounds after which the book lets the hero escape; -1 for never. An escape costs a wound, and is a draw."""
    _rounds_until_escape: int = 0

    def start(self) -> None:
        self._rounds_until_escape = max(0, self.escape_after)

    def play_round(self) -> None:
        hero = self.hero
        may_escape = self.escape_after >= 0 and self._rounds_until_escape == 0
        if may_escape and ask(hero, "Escape?", usually=False):
            self.escape(hero)
            return

        attackers = hero.foes if self.together else hero.foes[:1]
        target = choose(hero, "Which enemy do you attack?", attackers, usually=attackers[0])
        for enemy in attackers:
            if hero.standing:
                self.clash(hero, enemy, enemy is target)
        # Counting stops once it no longer matters, which keeps exact odds quick.
        if self.escape_after > 0 and not may_escape:
            self._rounds_until_escape -= 1

    def clash(self, hero: Fighter, enemy: Fighter, is_target: bool) -> None:
        theirs, ours = enemy.attack_strength(), hero.attack_strength()
        say(f"{enemy.name} has an attack strength of {theirs}, and {hero.name} {ours}")
        if ours > theirs and is_target:
            self.wound_enemy(hero, enemy)
        elif ours < theirs:
            self.wound_hero(hero, enemy)

    def wound_enemy(self, hero: Fighter, enemy: Fighter) -> None:
        wound = hero.wound
        if hero.can_be_lucky and ask(hero, "Test your luck to wound deeply?", usually=False):
            wound += 2 if hero.luck_test() else -1
        enemy.stamina -= wound
        say(f"{enemy.name} loses {wound} stamina, leaving {max(0, enemy.stamina)}")

    def wound_hero(self, hero: Fighter, enemy: Fighter) -> None:
        wound = enemy.wound
        # The usual play keeps its luck for a blow that one point less would survive.
        if hero.can_be_lucky and ask(hero, "Test your luck to soften the blow?", usually=hero.stamina == wound):
            wound += -1 if hero.luck_test() else 1
        hero.stamina -= wound
        say(f"{hero.name} loses {wound} stamina, leaving {max(0, hero.stamina)}")

    def escape(self, hero: Fighter) -> None:
        self.wound_hero(hero, self.enemy)
        if hero.standing:
            say(f"{hero.name} escapes")
            draw()
