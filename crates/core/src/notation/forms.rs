//! Writing a form as it was written, so that the text reads back as an identical game.

use super::{Name, Notation, Printer};
use crate::form::Kind;
use crate::{Form, Player, Recursive, Result, Worker};

impl Printer {
    /// Writes `form`, with no reduction.
    pub fn form(&mut self, worker: &mut Worker<'_>, form: &Form) -> Result<()> {
        let Some(kind) = form.kind() else {
            return form.value(worker).and_then(|g| self.value(worker, g));
        };
        let symbols = self.symbols;
        let is_number = |g: &Form| g.as_canonical().is_some_and(crate::Value::is_number);
        worker.descend(|worker| match kind {
            Kind::Options(options) => self.around(symbols.braces, |printer| {
                printer.separated(&options[Player::Left], |printer, g| printer.form(worker, g))?;
                printer.push(symbols.bars[0])?;
                printer.separated(&options[Player::Right], |printer, g| printer.form(worker, g))
            }),
            // Arithmetic on plain numbers would give a number, and lose the form.
            Kind::Sum(g, h) if is_number(g) && is_number(h) => self.around(["form_sum(", ")"], |printer| {
                printer.separated([g, h], |printer, g| printer.form(worker, g))
            }),
            Kind::Sum(g, h) => {
                self.form(worker, g)?;
                self.push(" + ")?;
                self.operand(worker, h)
            }
            Kind::Negative(g) => {
                self.push(symbols.minus)?;
                self.around(["(", ")"], |printer| printer.form(worker, g))
            }
            Kind::Multiple(copies, g) => {
                self.natural(worker, copies)?;
                self.push(symbols.times)?;
                // In the books 2·↑∗ is 2·↑ + ∗.
                let is_ambiguous = self.notation() == Notation::Latex
                    && match g.as_canonical().filter(|&g| g == g.shape().value()) {
                        Some(g) => Name::of(worker, Notation::Latex, g)?.is_arrow_and_star(),
                        None => false,
                    };
                if is_number(g) {
                    self.number_in_braces(worker, g)
                } else if is_ambiguous {
                    self.around(["(", ")"], |printer| printer.form(worker, g))
                } else {
                    self.operand(worker, g)
                }
            }
            Kind::Ordinal { base, follower } => {
                self.operand(worker, base)?;
                self.push(" : ")?;
                self.operand(worker, follower)
            }
            Kind::Position(position) if self.notation() == Notation::Cgsuite => {
                self.push(&position.describe_for_cgsuite())
            }
            Kind::Position(position) => self.push(&position.describe()),
        })
    }

    /// Writes a number as its options, which is the same form but is not taken for arithmetic.
    fn number_in_braces(&mut self, worker: &mut Worker<'_>, number: &Form) -> Result<()> {
        let options = crate::ByPlayer::try_new(|player| number.options(worker, player))?;
        self.form(worker, &Form::with_options(options))
    }

    fn operand(&mut self, worker: &mut Worker<'_>, form: &Form) -> Result<()> {
        let is_tight = matches!(form.kind(), None | Some(Kind::Options(_) | Kind::Position(_)));
        self.around(if is_tight { ["", ""] } else { ["(", ")"] }, |printer| printer.form(worker, form))
    }
}
