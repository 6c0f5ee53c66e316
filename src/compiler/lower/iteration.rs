//! Going through items: loops, comprehensions and generators.
//!
//! A generator is fused with whatever takes its items, so it is as lazy as Python's and makes no list.

use std::sync::Arc;

use super::lists::Items;
use super::opaque::Iteration;
use super::scope::Scope;
use super::{Flow, Lowerer, Opaque, Restriction};
use crate::compiler::Span;
use crate::compiler::ir::{Class, Container, Operand, Value, WholeOp};
use crate::compiler::syntax::{Comprehension, Yields};

/// The most turns that are unrolled, where their number is known and where it is only bounded.
const MOST_UNROLLED: usize = 64;
const MOST_UNROLLED_IF_UNSURE: usize = 32;

pub(super) type Visit<'a, 'd> = &'a mut dyn FnMut(&mut Lowerer<'d>, Value) -> Flow;

impl<'d> Lowerer<'d> {
    pub(super) fn iterator(&mut self, iteration: Iteration) -> Value {
        self.opaques.iterations.push(Some(iteration));
        self.opaque(Opaque::Iterator(self.opaques.iterations.len() - 1))
    }

    pub(super) fn is_iterator(&self, value: &Value) -> bool {
        matches!(*value, Value::Opaque(number) if matches!(self.opaques.get(number), Opaque::Iterator(_)))
    }

    /// The list that `reversed` stands for, which unlike an iterator can pass where paths meet. Else `value` itself.
    pub(super) fn list_behind<'v>(&'v self, value: &'v Value) -> &'v Value {
        match *value {
            Value::Opaque(number)
                if let Opaque::Iterator(position) = *self.opaques.get(number)
                    && let Some(Iteration::Plain(list)) = &self.opaques.iterations[position] =>
            {
                list
            }
            _ => value,
        }
    }

    pub(super) fn generator(&mut self, comprehension: &Arc<Comprehension>, scope: Scope) -> Flow<Value> {
        let source = self.expr(&comprehension.clauses[0].source, scope)?;
        Ok(self.iterator(Iteration::Generator(comprehension.clone(), source, scope)))
    }

    pub(super) fn comprehension(
        &mut self,
        comprehension: &Arc<Comprehension>,
        span: Span,
        scope: Scope,
    ) -> Flow<Value> {
        let generator = self.generator(comprehension, scope)?;
        match comprehension.yields {
            Yields::Generator => Ok(generator),
            Yields::List => self.collect(&generator, span),
            Yields::Set => self.set(&generator, span),
            Yields::Dict => self.collect(&generator, span).and_then(|entries| self.dict(&entries, span)),
        }
    }

    /// Python's `list(source)`.
    pub(super) fn collect(&mut self, source: &Value, span: Span) -> Flow<Value> {
        match source {
            Value::Slots(Container::List | Container::Tuple, _)
            | Value::Boxed(Container::List | Container::Tuple, ..) => self.converted(source, Container::List, span),
            _ => self.map(source, span, &mut |_, item| Ok(item)),
        }
    }

    /// The list of what `each` makes of the items.
    pub(super) fn map(
        &mut self,
        source: &Value,
        span: Span,
        each: &mut dyn FnMut(&mut Self, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let list = self.fold(source, Value::filled(Container::List, []), span, &mut |this, list, item| {
            each(this, item).and_then(|item| this.append(&list, item, span))
        })?;
        self.sized(list, span)
    }

    pub(super) fn fold(
        &mut self,
        source: &Value,
        first: Value,
        span: Span,
        next: &mut dyn FnMut(&mut Self, Value, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        self.with_local(first, &mut |this, so_far| {
            this.for_each(source, span, &mut |this, item| {
                this.locals[so_far] = next(this, this.locals[so_far].clone(), item)?;
                Ok(())
            })
        })
    }

    pub(super) fn for_each(&mut self, source: &Value, span: Span, visit: Visit<'_, 'd>) -> Flow {
        self.step(span, |this| match this.take_iteration(source, span)? {
            None => this.items(source, span).and_then(|items| this.for_each_item(&items, span, visit)),
            Some(Iteration::Plain(source)) => this.for_each(&source, span, visit),
            Some(Iteration::Generator(comprehension, source, scope)) => {
                this.clause(&comprehension, 0, &source, scope, visit)
            }
            Some(Iteration::Enumerate { source, start }) => {
                let numbered = &mut |this: &mut Self, number: Value, item| {
                    visit(this, Value::tuple([number.clone(), item]))?;
                    this.checked(WholeOp::Add, number.operand(), 1.into(), span).map(Value::Whole)
                };
                this.fold(&source, Value::Whole(start), span, numbered).map(drop)
            }
            Some(Iteration::Zip(sources)) => this.zip(&sources, span, visit),
            Some(Iteration::Map { function, source }) => this.for_each(&source, span, &mut |this, item| {
                this.call_with(&function, item, span).and_then(|item| visit(this, item))
            }),
            Some(Iteration::Filter { function, source }) => this.for_each(&source, span, &mut |this, item| {
                let verdict = this.key_of(&function, &item, span)?;
                let passes = this.truth(&verdict, span)?;
                this.when(passes, &mut |this| visit(this, item.clone()))
            }),
        })
    }

    fn take_iteration(&mut self, source: &Value, span: Span) -> Flow<Option<Iteration>> {
        let Value::Opaque(number) = *source else { return Ok(None) };
        let Opaque::Iterator(position) = *self.opaques.get(number) else { return Ok(None) };
        let is_from_outside_loop = self.opaques.loop_depth(number) < self.code.loop_depth;
        match self.opaques.iterations[position].take().filter(|_| !is_from_outside_loop) {
            Some(iteration) => Ok(Some(iteration)),
            None => {
                let refusal = span.error("a generator can be gone through only once, and this one may be spent");
                Err(refusal.help("keep a list in its place, with `list(...)` or square brackets").into())
            }
        }
    }

    fn for_each_item(&mut self, items: &Items, span: Span, visit: Visit<'_, 'd>) -> Flow {
        let count = if let Items::Slots(slots) = items { slots.len().into() } else { self.length(items) };
        let most = self.code.bounds(count).high.max(0) as usize;
        let limit = if count.reg().is_none() { MOST_UNROLLED } else { MOST_UNROLLED_IF_UNSURE };
        let is_constant = self.restriction == Some(Restriction::Constant);
        if most > limit.min(self.copies_left).max(1) && !is_constant {
            let presence = if let Items::Slots(slots) = items {
                slots.iter().map(|it| it.is_present).collect()
            } else {
                vec![Operand::TRUE]
            };
            return self.count_up(count, span, &mut |this, place| {
                let (is_present, item) =
                    (this.code.pick(Class::Whole, place, 0, &presence), this.item_in(items, place));
                this.when(is_present, &mut |this| visit(this, item.clone()))
            });
        }
        let copies = self.copies_left;
        self.copies_left /= most.max(1);
        let result = (0..most).try_for_each(|place| {
            let (is_present, item) = match items {
                Items::Slots(slots) => (slots[place].is_present, slots[place].value.clone()),
                _ => (self.code.whole(WholeOp::Less, place, count), self.item_in(items, place.into())),
            };
            self.step(span, |this| this.when(is_present, &mut |this| visit(this, item.clone())))
        });
        self.copies_left = copies;
        result
    }

    fn clause(
        &mut self,
        comprehension: &Comprehension,
        number: usize,
        source: &Value,
        scope: Scope,
        visit: Visit<'_, 'd>,
    ) -> Flow {
        let clause = &comprehension.clauses[number];
        self.for_each(source, clause.source.span, &mut |this, item| {
            let mut rest = |this: &mut Self, scope| {
                this.assign(&clause.target, item.clone(), scope)?;
                this.labeled(&mut |this, skipped| {
                    for filter in &clause.filters {
                        let passes = this.test(filter, scope)?;
                        let fails = this.code.not(passes);
                        this.leave_if(fails, skipped, &mut |_| Ok(Value::None))?;
                    }
                    match comprehension.clauses.get(number + 1) {
                        Some(next) => (this.expr(&next.source, scope))
                            .and_then(|source| this.clause(comprehension, number + 1, &source, scope, visit))?,
                        None => this.expr(&comprehension.element, scope).and_then(|element| visit(this, element))?,
                    }
                    Ok(Value::None)
                })
            };
            let result = match number {
                0 => this.with_frame(scope, &comprehension.variables, Vec::new(), &mut rest),
                _ => rest(this, scope),
            };
            result.map(drop)
        })
    }

    /// One source drives the loop, a generator if there is one. The others are read by position.
    fn zip(&mut self, sources: &[Value], span: Span, visit: Visit<'_, 'd>) -> Flow {
        let mut sources = sources.iter().map(|source| self.without_laziness(source, span)).collect::<Flow<Vec<_>>>()?;
        if sources.iter().filter(|source| self.is_iterator(source)).count() > 1 {
            let refusal = span.error("`zip` can take only one generator");
            return Err(refusal.help("put the others in square brackets").into());
        }
        let driver = sources.iter().position(|source| self.is_iterator(source)).unwrap_or(0);
        let leading = if sources.is_empty() { return Ok(()) } else { sources.remove(driver) };
        let others = sources.iter().map(|source| self.items(source, span)).collect::<Flow<Vec<_>>>()?;
        let whole = &mut |this: &mut Self, done| {
            // Python asks each source in turn, so a generator is not asked once a list before it has run out.
            let stop_at = |this: &mut Self, position: Operand, lists: &[Items]| {
                lists.iter().try_for_each(|list| {
                    let length = this.length(list);
                    let has_ended = this.code.whole(WholeOp::LessOrEqual, length, position);
                    this.leave_if(has_ended, done, &mut |_| Ok(Value::None))
                })
            };
            stop_at(this, 0.into(), &others[..driver])?;
            this.fold(&leading, Value::Whole(0.into()), span, &mut |this, position, item| {
                stop_at(this, position.operand(), &others[driver..])?;
                let mut row: Vec<_> = others.iter().map(|list| this.item_at(list, position.operand())).collect();
                row.insert(driver, item);
                visit(this, Value::tuple(row))?;
                let next = this.code.whole(WholeOp::Add, position.operand(), 1);
                stop_at(this, next, &others[..driver]).map(|()| Value::Whole(next))
            })?;
            Ok(Value::None)
        };
        self.labeled(whole).map(drop)
    }

    /// A list in place of an iterator that runs none of the file's code.
    pub(super) fn without_laziness(&mut self, source: &Value, span: Span) -> Flow<Value> {
        let Value::Opaque(number) = *source else { return Ok(source.clone()) };
        let Opaque::Iterator(position) = *self.opaques.get(number) else { return Ok(source.clone()) };
        let is_inert = match &self.opaques.iterations[position] {
            Some(Iteration::Plain(inner) | Iteration::Enumerate { source: inner, .. }) => !self.is_iterator(inner),
            Some(Iteration::Zip(inner)) => !inner.iter().any(|inner| self.is_iterator(inner)),
            _ => false,
        };
        if is_inert { self.collect(source, span) } else { Ok(source.clone()) }
    }
}
