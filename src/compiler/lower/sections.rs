//! Lowers a whole fight, again and again until the shapes of its fields settle.

use std::borrow::Cow;

use super::arguments::Arguments;
use super::classes::{Member, Start};
use super::faults::explain;
use super::opaque::Closure;
use super::{Definitions, Flow, Graph, Lowerer, Restriction, Stop, Storage};
use crate::compiler::ir::{BlockId, Bounds, Exit, Names, Operand, Section, Shape, Value};
use crate::compiler::{Diagnostic, FieldKind, Given, Lineup, Owner, Span};
use crate::engine::Outcome;

/// How many copies of a piece of code unrolling may make.
const MOST_COPIES: usize = 512;

/// A program for one lineup, with its formulas not yet placed.
pub(in crate::compiler) struct Lowered {
    pub graph: Graph,
    /// By [`Section`].
    pub entries: [BlockId; 4],
    /// How many registers of each class the fields take. They come first.
    pub field_registers: [u32; 3],
    /// Each field's value for each of its owners, in those registers.
    pub fields: Vec<Vec<Value>>,
    pub names: Names,
}

/// Finds the mistakes that show with two combatants a side, whatever their keys.
pub(in crate::compiler) fn check(definitions: &Definitions) -> Result<(), Diagnostic> {
    let names = ["Hero 1", "Hero 2", "Enemy 1", "Enemy 2"].map(Into::into).to_vec();
    let lineup =
        Lineup { labels: Vec::clone(&names), names, heroes: 2, values: vec![Vec::new(); definitions.fields.len()] };
    let shape = |start: &Option<Start>| match start {
        Some(Start::Value(Value::Whole(_)) | Start::Rolled(_)) => Shape::Whole(Bounds::ANY),
        _ => Shape::Never,
    };
    let run = |copies| {
        let shapes = definitions.starts.iter().map(shape).collect();
        let mut pass = Pass { definitions, lineup: &lineup, copies, shapes, is_lenient: false };
        // Until the shapes have settled, a field can seem to hold only None, so a mistake may be none.
        pass.settle().or_else(|stop| {
            if let Stop::Refused(_) = stop {
                pass.is_lenient = true;
                pass.settle()?;
                Pass { is_lenient: false, ..pass }.settle()
            } else {
                Err(stop)
            }
        })
    };
    or_without_unrolling(run).map(drop)
}

pub(in crate::compiler) fn specialize(definitions: &Definitions, lineup: &Lineup) -> Result<Lowered, Diagnostic> {
    or_without_unrolling(|copies| Pass { definitions, lineup, copies, shapes: Vec::new(), is_lenient: true }.settle())
}

fn or_without_unrolling<T>(lower: impl Fn(usize) -> Flow<T>) -> Result<T, Diagnostic> {
    match lower(MOST_COPIES) {
        Err(Stop::TooLarge(_)) => lower(1),
        result => result,
    }
    .map_err(explain)
}

struct Pass<'p> {
    definitions: &'p Definitions,
    lineup: &'p Lineup,
    copies: usize,
    /// For each field and then each metric, a shape for what is known to be stored in it.
    shapes: Vec<Shape>,
    is_lenient: bool,
}

impl Pass<'_> {
    fn settle(&mut self) -> Flow<Lowered> {
        const EXACT_PASSES: usize = 6;
        const MAX_PASSES: usize = 60;
        for pass in 0..MAX_PASSES {
            if let Some(lowered) = self.run()? {
                return Ok(lowered);
            }
            // A long chain of fields that feed each other would otherwise take a pass for each.
            for shape in self.shapes.iter_mut().filter(|it| pass >= EXACT_PASSES && matches!(it, Shape::Whole(_))) {
                *shape = Shape::Whole(Bounds::ANY);
            }
        }
        Err(Span::default().error("the types of the fields never settle").help("keep one type in each field").into())
    }

    /// None if a field needs a wider shape, which it then has.
    fn run(&mut self) -> Flow<Option<Lowered>> {
        let mut lowerer = Lowerer::new(Cow::Borrowed(self.definitions));
        lowerer.code.names.combatants.clone_from(&self.lineup.labels);
        lowerer.names = self.lineup.names.iter().map(|name| lowerer.text(name)).collect();
        (lowerer.heroes, lowerer.is_lenient, lowerer.copies_left) = (self.lineup.heroes, self.is_lenient, self.copies);
        let (starts, field_registers) = self.lay_out(&mut lowerer);
        let mut entries = [0; 4];
        for section in [Section::Setup, Section::Start, Section::Round, Section::Finish] {
            entries[section as usize] = lowerer.section(section, &starts)?;
        }
        let mut is_settled = true;
        for (storage, known) in lowerer.storage.iter().zip(&mut self.shapes) {
            if let Storage::Changing { shape, registers } = storage {
                is_settled &= registers.is_some();
                known.clone_from(shape);
            }
        }
        let values =
            |(field, storage): (usize, &Storage)| (0..self.owners(field)).map(|owner| storage.value(owner)).collect();
        Ok(is_settled.then(|| Lowered {
            fields: lowerer.storage.iter().enumerate().take(self.definitions.fields.len()).map(values).collect(),
            graph: lowerer.code.graph,
            entries,
            field_registers,
            names: lowerer.code.names,
        }))
    }

    fn owners(&self, field: usize) -> usize {
        let is_of_combatant = self.definitions.fields.get(field).is_some_and(|field| field.owner == Owner::Combatant);
        if is_of_combatant { self.lineup.names.len() } else { 1 }
    }

    /// Gives every field its storage, and lists how each owner's starts. A mark is kept as a field of the fight.
    fn lay_out(&mut self, lowerer: &mut Lowerer) -> (Vec<Vec<Start>>, [u32; 3]) {
        let Definitions { fields, counters, assigned, .. } = self.definitions;
        self.shapes.resize(fields.len() + counters.len(), Shape::Never);
        let (mut all, mut registers) = (Vec::new(), [0; 3]);
        for field in 0..self.shapes.len() {
            let starts = match self.definitions.starts.get(field) {
                None => vec![Start::Value(Value::Bool(Operand::FALSE))],
                Some(Some(start)) => vec![start.clone(); self.owners(field)],
                Some(None) => self.lineup.values[field].iter().map(|given| lowerer.start_from(given)).collect(),
            };
            let may_change = match fields.get(field) {
                Some(field) => assigned.contains(&field.name),
                None => counters[field - fields.len()].is_mark,
            };
            let fixed =
                starts.iter().map(|start| if let Start::Value(value) = start { Some(value.clone()) } else { None });
            let storage = match fixed.collect::<Option<Vec<_>>>() {
                Some(values) if !may_change && !values.is_empty() => Storage::Fixed(values),
                _ => {
                    let known =
                        if starts.is_empty() { any_shape(&fields[field].kind) } else { self.shapes[field].clone() };
                    let shape = starts.iter().fold(known.join(&self.shapes[field]), |shape, start| match start {
                        Start::Value(value) => shape.join(&lowerer.shape_of(value)),
                        Start::Rolled(dice) => shape.join(&Shape::Whole(Bounds::new(dice.lowest(), dice.highest()))),
                    });
                    Storage::changing(shape, self.owners(field), &mut registers)
                }
            };
            lowerer.storage.push(storage);
            all.push(starts);
        }
        (all, registers)
    }
}

/// The shape of a key that no scenario has given yet.
fn any_shape(kind: &FieldKind) -> Shape {
    match kind {
        FieldKind::Float => Shape::Float,
        FieldKind::Flag => Shape::Bool,
        FieldKind::Dice | FieldKind::Literal(_) => Shape::Text,
        _ => Shape::Whole(Bounds::ANY),
    }
}

impl Lowerer<'_> {
    fn start_from(&mut self, given: &Given) -> Start {
        Start::Value(match given {
            Given::Flag(flag) => Value::Bool((*flag).into()),
            Given::Whole(whole) => Value::Whole((*whole).into()),
            Given::Float(float) => Value::Float((*float).into()),
            Given::Text(text) => self.text(text),
            Given::Rolled(dice) => return Start::Rolled(dice.clone()),
        })
    }

    /// Gives its first block.
    fn section(&mut self, section: Section, starts: &[Vec<Start>]) -> Flow<BlockId> {
        let (entry, top) = self.code.begin_section();
        self.locals = vec![Value::Whole(top.into()); self.storage.len()];
        self.restriction = (section == Section::Finish).then_some(Restriction::Finish);
        let result = match section {
            Section::Setup => self.store_starts(starts, false),
            Section::Start => self.store_starts(starts, true).and_then(|()| self.hook("start")),
            Section::Round => self.hook("play_round").and_then(|()| self.end_if_decided()),
            Section::Finish => self.hook("finish"),
        };
        match result {
            Ok(()) => self.code.set_exit(self.code.current(), Exit::Return),
            Err(Stop::Unreachable) => {}
            Err(stop) => return Err(stop),
        }
        Ok(entry)
    }

    /// Stores the first values that are rolled, or those that are not, one owner after another.
    fn store_starts(&mut self, starts: &[Vec<Start>], are_rolled: bool) -> Flow {
        let combatants = (0..self.code.names.combatants.len()).map(|who| (Owner::Combatant, who));
        for (owner, who) in combatants.chain([(Owner::Fight, 0)]) {
            for (field, starts) in starts.iter().enumerate() {
                let declared = self.definitions.fields.get(field);
                if declared.map_or(Owner::Fight, |it| it.owner) != owner
                    || matches!(self.storage[field], Storage::Fixed(_))
                {
                    continue;
                }
                let value = match (starts.get(who), declared) {
                    (Some(Start::Value(value)), _) if !are_rolled => value.clone(),
                    (Some(Start::Rolled(dice)), Some(declared)) if are_rolled => {
                        let purpose =
                            self.purpose((owner == Owner::Combatant).then_some(who.into()), &declared.name.clone());
                        self.roll_dice(dice.clone(), Some(purpose))
                    }
                    _ => continue,
                };
                self.write_field(field, who.into(), &value, Span::default())?;
            }
        }
        Ok(())
    }

    /// Calls a method of the fight, if it has it.
    fn hook(&mut self, name: &str) -> Flow {
        let Some(Member::Method(method)) = self.definitions.members[Owner::Fight as usize].get(name).cloned() else {
            return Ok(());
        };
        let arguments = Arguments { positional: Vec::new(), keywords: Vec::new(), span: method.function.name.span };
        self.inline(&Closure { receiver: Some(Value::Fight), ..method }, arguments).map(drop)
    }

    fn end_if_decided(&mut self) -> Flow {
        let [heroes, enemies] = [0..self.heroes, self.heroes..self.code.names.combatants.len()].map(|side| {
            side.fold(Operand::FALSE, |any, who| {
                let is_standing = self.is_standing(who.into());
                self.code.or(any, is_standing)
            })
        });
        let goes_on = self.code.and(heroes, enemies);
        let (is_decided, span) = (self.code.not(goes_on), Span::default());
        self.when(is_decided, &mut |this| {
            this.when(heroes, &mut |this| this.end(Outcome::Win, span).map(drop))?;
            this.when(enemies, &mut |this| this.end(Outcome::Loss, span).map(drop))?;
            this.end(Outcome::Draw, span).map(drop)
        })
    }
}
