//! The `ruleset` statement.

use std::sync::Arc;

use dayzero_core::Player;
use dayzero_games::rewrite::{Rewrites, Rule};

use super::parser::Parser;
use super::token::{Bracket, Kind};
use super::{Definition, Expr, Id, OptionClause, OptionRules, Role, Statement};
use crate::source::Span;
use crate::symbols::{Symbol, nearest};
use crate::{Error, Result, own};

const CLOSE: Kind<'static> = Kind::Close(Bracket::Curly);

impl<'t> Parser<'t, '_, '_> {
    /// With parameters, its rules give options. With none, they rewrite a board.
    pub fn ruleset(&mut self) -> Result<Statement> {
        let start = self.span();
        self.at += 1;
        let (at_name, name) = (self.span(), self.variable()?);
        let pattern = self.node(at_name, Expr::Name(name));
        let (mut bound, mut parameters) = (vec![name], None);
        if self.take(Kind::Open(Bracket::Round)) {
            parameters =
                Some(self.separated(vec![pattern], Bracket::Round, |this| this.pattern(&mut bound))?);
        }
        let head = self.since(at_name);
        self.expect(Kind::Open(Bracket::Curly), "`{` and the rules")?;
        let expr = match parameters {
            Some(parameters) => self.option_rules(start, name, head, &parameters)?,
            None => self.rewrite_rules(start, name)?,
        };
        Ok(Statement::Assign { pattern, value: self.node(start, expr), is_pasted: false })
    }

    /// The error for the next token, with this help in place of that for expressions.
    fn misplaced(&self, expected: &str, help: &str) -> Error {
        let mut error = self.unexpected(expected);
        error.help = Some(help.into());
        error
    }

    /// Whether another clause follows. If none does, it reads the closing brace.
    fn at_clause(&mut self) -> bool {
        while self.take(Kind::Semicolon) {}
        !self.take(CLOSE)
    }

    /// What stands between `rule` and the colon: perhaps a player, and perhaps a name.
    fn rule_head(&mut self) -> Result<(Option<Player>, Option<Symbol>)> {
        self.at += 1;
        let (mut player, mut label) = (None, None);
        while let Kind::Name(word) = self.peek() {
            match Player::BOTH.into_iter().find(|player| player.to_string().eq_ignore_ascii_case(word)) {
                Some(named) if player.is_none() => (player, self.at) = (Some(named), self.at + 1),
                None if label.is_none() => label = Some(self.variable()?),
                _ => break,
            }
        }
        // A misspelt player would silently make a rule for both.
        if let (None, Some(label)) = (player, label)
            && let Some(meant) = nearest(self.symbols.name(label), ["Left", "Right"].into_iter())
        {
            let span = self.tokens[self.at - 1].span;
            return Err(Error::syntax(
                span,
                format!("`{}` is too like `{meant}` to name a rule", self.quote(span)),
            )
            .with_help(format!("write `{meant}` for the player, or choose another name")));
        }
        if let (None, Some(label)) = (player, label.map(|label| self.symbols.name(label)))
            && let Some(meant) =
                ["Left", "Right"].into_iter().find(|name| name[..1].eq_ignore_ascii_case(label))
        {
            self.note(format!(
                "`rule {label}:` is a rule for both players, with the name `{label}`; for {meant} alone write `rule {meant}:`"
            ));
        }
        if !self.take(Kind::Colon) {
            return Err(self.misplaced(
                "`:`",
                "a rule starts `rule Left:`, `rule Right:`, or `rule:` for either player",
            ));
        }
        Ok((player, label))
    }

    fn picture(&mut self) -> Result<&'t str> {
        let Kind::Text(text) = self.peek() else {
            return Err(self.misplaced(
                "a pattern in quotes",
                "a rewrite rule is like `\"xo\" -> \".x\"`; rules that give options need parameters, as in \
                 `ruleset name(n) { ... }`",
            ));
        };
        self.at += 1;
        Ok(text)
    }

    fn rewrite_rules(&mut self, start: Span, name: Symbol) -> Result<Expr> {
        let (mut rules, mut tile) = (Vec::new(), None);
        while self.at_clause() {
            match self.peek() {
                Kind::Keyword("rule") => rules.push(self.rewrite_rule()?),
                Kind::Name("start") if tile.is_none() => {
                    self.at += 1;
                    self.expect(Kind::Colon, "`:`")?;
                    tile = Some(self.picture()?);
                }
                Kind::Name("split" | "symmetry" | "loopfree") => {
                    return Err(self.misplaced(
                        "`rule`",
                        "rewrite rules find their own splits and symmetries, and whether play ends",
                    ));
                }
                Kind::Name("start") => {
                    return Err(Error::syntax(self.span(), "a ruleset has at most one `start`"));
                }
                Kind::Name(word)
                    if let Some(meant) = nearest(word, Rule::words()).filter(|&meant| meant != word) =>
                {
                    return Err(self.misplaced("a direction", &format!("did you mean `{meant}`?")));
                }
                Kind::Name(_) if !rules.is_empty() => {
                    let words = Vec::from_iter(Rule::words()).join("`, `");
                    let error =
                        Error::syntax(self.span(), format!("`{}` is no direction", self.quote(self.span())));
                    return Err(error.with_help(format!("use `{words}`; or start a new rule with `rule`")));
                }
                _ => {
                    return Err(self
                        .misplaced("`rule`, `start` or `}`", r#"a rule is like `rule Left: "xo" -> ".x"`"#));
                }
            }
        }
        let (span, name) = (self.since(start), self.symbols.name(name));
        if rules.is_empty() {
            return Err(no_rules(span));
        }
        let rules = Rewrites::new(name, &rules, tile).map_err(|error| Error::from(error).spanning(span))?;
        Ok(Expr::Constant(own::rewriting(name, &self.text[span.range()], rules)))
    }

    fn rewrite_rule(&mut self) -> Result<Rule> {
        let start = self.span();
        let (player, _) = self.rule_head()?;
        let from = self.picture()?;
        self.expect(Kind::MapsTo, "`->`")?;
        let (to, mut words) = (self.picture()?, Vec::new());
        loop {
            self.take(Kind::Comma);
            match self.peek() {
                Kind::Name(word) if Rule::words().any(|known| known == word) => words.push(word),
                _ => break,
            }
            self.at += 1;
        }
        Rule::new(player, from, to, &words).map_err(|error| {
            let (mut error, span) = (Error::from(error), self.since(start));
            error.message = format!("in `{}`: {}", self.quote(span), error.message);
            error.spanning(span)
        })
    }

    /// Each clause becomes a function of the ruleset itself and of the position.
    fn option_rules(&mut self, start: Span, name: Symbol, head: Span, parameters: &[Id]) -> Result<Expr> {
        let (mut clauses, mut is_loopfree) = (Vec::<OptionClause>::new(), false);
        while self.at_clause() {
            if self.peek() == Kind::Name("loopfree") {
                (is_loopfree, self.at) = (true, self.at + 1);
                continue;
            }
            let at_clause = self.span();
            let (role, label) = match self.peek() {
                Kind::Keyword("rule") => {
                    self.rule_head().map(|(player, label)| (Role::Move(player), label))?
                }
                Kind::Name(word @ ("split" | "symmetry")) => {
                    let role = if word == "split" { Role::Split } else { Role::Symmetry };
                    if role == Role::Split && clauses.iter().any(|clause| clause.role == role) {
                        return Err(Error::syntax(at_clause, "a ruleset has at most one `split`"));
                    }
                    self.at += 1;
                    self.expect(Kind::Colon, "`:`").map(|()| (role, None))?
                }
                _ => return Err(self.unexpected("`rule`, `split`, `symmetry`, `loopfree` or `}`")),
            };
            let (title, at_body) = (self.since(at_clause), self.span());
            if matches!(self.peek(), Kind::Text(_)) && self.ahead(1).kind == Kind::MapsTo {
                return Err(Error::syntax(head, "a ruleset of rewrite rules has no parameters")
                    .with_help(format!("write `ruleset {} {{ ... }}`", self.symbols.name(name))));
            }
            self.mentions.clear();
            let (item, loops) = (self.expression()?, self.comprehension_clauses(true)?);
            let body = self.node(at_body, Expr::Comprehension(item, loops.into()));
            let mut mentions = std::mem::take(&mut self.mentions);
            mentions.retain(|&mention| mention != name);
            mentions.sort_unstable();
            mentions.dedup();
            let function = Definition {
                name: None,
                head,
                parameters: parameters.into(),
                body,
                mentions: mentions.into(),
            };
            clauses.push(OptionClause { role, label, title, function: Arc::new(function) });
        }
        let text = self.since(start);
        if !clauses.iter().any(|clause| matches!(clause.role, Role::Move(_))) {
            return Err(no_rules(text));
        }
        let arity = parameters.len() - 1;
        Ok(Expr::Ruleset(Arc::new(OptionRules { name, head, text, arity, clauses, is_loopfree })))
    }
}

fn no_rules(span: Span) -> Error {
    Error::syntax(span, "a ruleset needs a `rule`")
}
