//! oddsmith's own functions: rolls, choices, counts, lines of the replay, and ends.

use std::sync::Arc;

use super::lists::Items;
use super::{Flow, Lowerer, Stop};
use crate::compiler::Span;
use crate::compiler::ir::{
    Bounds, Class, Exit, Family, FloatOp, Format, Instruction, Operand, Roll, Value, WholeOp, parse_dice,
};
use crate::compiler::limits::MAX_SIDES;
use crate::dice::Expression;
use crate::engine::Outcome;

impl Lowerer<'_> {
    pub(super) fn roll(&mut self, dice: &Value, span: Span) -> Flow<Value> {
        self.permit("roll", false, span)?;
        self.split(dice, &mut |this, dice| match dice {
            Value::Whole(_) => Ok(dice.clone()),
            Value::Text(number) if let Some(candidates) = this.code.candidates(*number) => {
                this.labeled(&mut |this, done| {
                    for &candidate in &candidates[1..] {
                        let is_it = this.code.whole(WholeOp::Equal, *number, candidate);
                        this.leave_if(is_it, done, &mut |this| this.leniently(|this| this.roll_text(candidate, span)))?;
                    }
                    match candidates.len() {
                        1 => this.roll_text(candidates[0], span),
                        _ => this.leniently(|this| this.roll_text(candidates[0], span)),
                    }
                })
            }
            Value::Text(_) | Value::String(_) | Value::Template(_) => {
                this.code.emit(Instruction::CheckDice { text: dice.clone(), span });
                Ok(Value::Whole(this.draw(Roll::Written(dice.clone()), Bounds::ANY)))
            }
            _ => Err(this.wrong_type(dice, "a string of dice", span)),
        })
    }

    fn roll_text(&mut self, number: i32, span: Span) -> Flow<Value> {
        match parse_dice(&self.code.names.text(number)) {
            Ok(dice) => Ok(self.roll_dice(Arc::new(dice), None)),
            Err(why) => Err(self.mistake(span.error(why))),
        }
    }

    pub(super) fn roll_dice(&mut self, dice: Arc<Expression>, purpose: Option<Value>) -> Value {
        let bounds = Bounds::new(dice.lowest(), dice.highest());
        Value::Whole(bounds.only().map_or_else(|| self.draw_for(Roll::Dice(dice), bounds, purpose), Operand::from))
    }

    pub(super) fn die(&mut self, sides: &Value, span: Span) -> Flow<Value> {
        self.permit("roll", false, span)?;
        if sides.family() == Some(Family::Text) {
            return Err(
                self.mistake(span.error("`die` takes a number of sides").help("write `die(6)`, or `roll(\"2d6\")`"))
            );
        }
        let sides = self.expect_whole(sides, span)?;
        let (has_none, has_too_many) =
            (self.code.whole(WholeOp::Less, sides, 1), self.code.whole(WholeOp::Less, MAX_SIDES, sides));
        let is_no_die = self.code.or(has_none, has_too_many);
        self.fault_if(is_no_die, span, "a die has from 1 to 1,000,000 sides, not {}", &[Value::Whole(sides)])?;
        Ok(Value::Whole(match self.code.bounds(sides).high.min(MAX_SIDES.into()) {
            ..=1 => 1.into(),
            most => self.draw(Roll::Die { sides }, Bounds::new(1, most)),
        }))
    }

    pub(super) fn pick_at_random(&mut self, list: &Value, span: Span) -> Flow<Value> {
        self.permit("roll", false, span)?;
        let items = self.items(list, span)?;
        let length = self.length(&items);
        let is_empty = self.code.whole(WholeOp::Equal, length, 0);
        self.fault_if(is_empty, span, "`pick` is given an empty list; test for that first", &[])?;
        let face = self.die(&Value::Whole(length), span)?.operand();
        let position = self.code.whole(WholeOp::Subtract, face, 1);
        Ok(self.item_at(&items, position))
    }

    pub(super) fn chance(&mut self, favorable: &Value, total: Option<&Value>, span: Span) -> Flow<Value> {
        self.permit("roll", false, span)?;
        let favorable = self.expect_number(favorable, span)?;
        let total = self.expect_number(total.unwrap_or(&Value::Whole(1.into())), span)?;
        let is_zero = self.equal(&total, &Value::Whole(0.into()));
        self.fault_if(is_zero, span, "a chance of {} in {} divides by zero", &[favorable.clone(), total.clone()])?;
        if [&favorable, &total].iter().any(|number| matches!(number, Value::Float(_))) {
            let (favorable, total) = (self.as_float(&favorable), self.as_float(&total));
            let share =
                if total == 1.0.into() { favorable } else { self.code.float(FloatOp::Divide, favorable, total) };
            return Ok(Value::Bool(match share.float() {
                Some(share) if !(share > 0.0 && share < 1.0) => (share >= 1.0).into(),
                _ => self.draw(Roll::Share(share), Bounds::BOOL),
            }));
        }
        let (favorable, total) = (favorable.operand(), total.operand());
        let (ours, all) = (self.code.bounds(favorable), self.code.bounds(total));
        Ok(Value::Bool(match () {
            () if all.low > 0 && ours.high <= 0 => Operand::FALSE,
            () if all.low > 0 && ours.low >= all.high => Operand::TRUE,
            () => self.draw(Roll::Chance { favorable, total }, Bounds::BOOL),
        }))
    }

    fn draw(&mut self, roll: Roll, bounds: Bounds) -> Operand {
        self.draw_for(roll, bounds, None)
    }

    /// With no `purpose`, it is named by the variable that it goes into, or else by its function.
    fn draw_for(&mut self, roll: Roll, bounds: Bounds, purpose: Option<Value>) -> Operand {
        let purpose = purpose.unwrap_or_else(|| {
            let caller = self.calls.iter().rfind(|(function, _)| &*function.name.text != "lambda").cloned();
            let (function, actor) = caller.map_or((None, None), |(it, actor)| (Some(it.name.text.clone()), actor));
            let name = self.assigning.clone().or(function).unwrap_or_default();
            self.purpose(actor, if &*name == "play_round" { "the round" } else { name.trim_start_matches("roll_") })
        });
        let to = self.code.register(Class::Whole, bounds);
        self.code.emit(Instruction::Roll { to, roll, purpose });
        to.into()
    }

    /// "Orc's attack strength".
    pub(super) fn purpose(&mut self, actor: Option<Operand>, name: &str) -> Value {
        let words = name.replace('_', " ");
        let Some(actor) = actor else { return self.text(words.trim()) };
        let pieces = [Value::Combatant(actor), self.text(&format!("'s {}", words.trim()))];
        Value::Template(pieces.map(|piece| (piece, Format::default())).into())
    }

    pub(super) fn ask(&mut self, who: &Value, question: &Value, usually: &Value, span: Span) -> Flow<Value> {
        let usual = self.truth(usually, span)?;
        self.decide(who, question, None, usual, Bounds::BOOL, span).map(Value::Bool)
    }

    pub(super) fn choose(
        &mut self,
        who: &Value,
        question: &Value,
        options: &Value,
        usually: &Value,
        span: Span,
    ) -> Flow<Value> {
        let options = self.collect(options, span)?;
        let items = self.items(&options, span)?;
        let (is_found, usual) = self.locate(&items, usually, span)?;
        let is_missing = self.code.not(is_found);
        self.fault_if(
            is_missing,
            span,
            "`usually` is {}, which is not among the options {}",
            &[usually.clone(), options.clone()],
        )?;
        let places = if let Items::Slots(slots) = &items { slots.len().into() } else { self.length(&items) };
        let places = Bounds::new(0, self.code.bounds(places).high - 1);
        let place = self.decide(who, question, Some(options), usual, places, span)?;
        Ok(self.item_in(&items, place))
    }

    fn decide(
        &mut self,
        who: &Value,
        question: &Value,
        options: Option<Value>,
        usual: Operand,
        bounds: Bounds,
        span: Span,
    ) -> Flow<Operand> {
        self.permit("offer a choice", false, span)?;
        let chooser = self.expect(who, Family::Combatant, "the combatant who chooses", span)?.operand();
        let question = self.expect(question, Family::Text, "a question in quotes", span)?;
        if let Some(only) = bounds.only() {
            return Ok(only.into());
        }
        let to = self.code.register(Class::Whole, bounds);
        self.code.emit(Instruction::Choose { to, usual, chooser, question, options, span });
        Ok(to.into())
    }

    /// `count`, or with no amount `mark`.
    pub(super) fn count(&mut self, name: &Value, amount: Option<&Value>, span: Span) -> Flow<Value> {
        self.permit("count", true, span)?;
        let (text, counters) = (self.constant_text(name), &self.definitions.counters);
        let found = counters.iter().position(|it| Some(&it.name) == text.as_ref() && it.is_mark == amount.is_none());
        let metric = found.ok_or_else(|| {
            let refusal = span.error("the name of a metric must be written out in the call");
            refusal.help("write `count(\"hits\")` or `mark(\"fled\")`, with an `if` for each name")
        })?;
        let amount = match amount {
            Some(amount) => self.expect_whole(amount, span)?,
            None => {
                let (mark, fight) = (self.definitions.fields.len() + metric, Operand::Whole(0));
                let was_marked = self.read_field(mark, fight).operand();
                self.write_field(mark, fight, &Value::Bool(Operand::TRUE), span)?;
                self.code.not(was_marked)
            }
        };
        let is_negative = self.code.whole(WholeOp::Less, amount, 0);
        self.fault_if(is_negative, span, "`count` takes amounts from 0, not {}", &[Value::Whole(amount)])?;
        self.code.emit(Instruction::Count { metric, amount });
        Ok(Value::None)
    }

    pub(super) fn say(&mut self, text: &Value, span: Span) -> Flow<Value> {
        self.permit("say anything", true, span)?;
        self.code.emit(Instruction::Say(text.clone()));
        Ok(Value::None)
    }

    pub(super) fn end(&mut self, outcome: Outcome, span: Span) -> Flow<Value> {
        self.permit("end the fight", false, span)?;
        self.code.set_exit(self.code.current(), Exit::End(outcome));
        Err(Stop::Unreachable)
    }
}
