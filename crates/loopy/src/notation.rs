//! Writing loopy values by their usual names.

use dashu_int::{IBig, UBig};
use dayzero_core::{ByPlayer, Form, Name, Notation, Player, Printer, Recursive, Result, Value};
use hashbrown::{HashMap, HashSet};

use crate::Named;
use crate::arrange::Arranged;
use crate::components::{components, membership};
use crate::graph::Atom;
use crate::graph_text::node_name;
use crate::table::{Game, Loopy, all};

/// How a stopper is written. All but the last are named for Left, and negated for Right.
#[derive(Clone)]
enum Spelling {
    On(Player),
    /// A number plus `over`.
    Over(Player, Value),
    /// A number and a nimber plus ↑^[on], which is `upon`.
    UpSum(Player, Atom),
    /// A number and a nimber plus ↑^on = {0 | ↓^[on]∗}.
    UpPower(Player, Atom),
    /// A number plus {0 || 0 | −G}, for a G that is at least `over`.
    Tiny(Player, Value, Game),
    Braces,
}

struct Symbols {
    braces: [&'static str; 2],
    bars: &'static [&'static str],
    word: [&'static str; 2],
    and: &'static str,
    up: ByPlayer<&'static str>,
    up_sum: &'static str,
    up_power: &'static str,
    tiny: ByPlayer<[&'static str; 2]>,
}

const ASCII: Symbols = Symbols {
    braces: ["{", "}"],
    bars: &["|", "||", "|||", "||||"],
    word: ["", ""],
    and: " & ",
    up: ByPlayer(["^", "v"]),
    up_sum: "[on]",
    up_power: "<on>",
    tiny: ByPlayer([["Tiny(", ")"], ["Miny(", ")"]]),
};

const LATEX: Symbols = Symbols {
    braces: [r"\{", r"\}"],
    bars: &[r" \mid ", r" \parallel "],
    word: [r"\mathrm{", "}"],
    and: r" \mathbin{\&} ",
    up: ByPlayer([r"{\uparrow}", r"{\downarrow}"]),
    up_sum: r"^{[\mathrm{on}]}",
    up_power: r"^{\mathrm{on}}",
    tiny: ByPlayer([[r"\mathord{+}_{", "}"], [r"\mathord{-}_{", "}"]]),
};

fn symbols(notation: Notation) -> &'static Symbols {
    match notation {
        Notation::Ascii => &ASCII,
        Notation::Unicode => &Symbols { bars: &["|", "‖"], up: ByPlayer(["↑", "↓"]), ..ASCII },
        Notation::Latex => &LATEX,
        _ => &Symbols { bars: &["|"], ..ASCII },
    }
}

fn word(printer: &mut Printer, word: &str) -> Result<()> {
    printer.push(&symbols(printer.notation()).word.join(word))
}

impl<'s> Loopy<'_, 's> {
    /// Writes the value of `g`: a stopper in simplest form, or `onside & offside`. A game whose sides are not found
    /// is written as it was given.
    pub fn write(&mut self, printer: &mut Printer, g: &Form) -> Result<()> {
        let Some(ByPlayer([onside, offside])) = self.find_sides(g)? else {
            return self.write_form(printer, g);
        };
        if onside == offside {
            return self.write_stopper(printer, onside);
        }
        let names = match printer.notation() {
            Notation::Plain => &[][..],
            Notation::Cgsuite => &[(Named::Dud, "dud")],
            _ => &[(Named::Dud, "dud"), (Named::Tis, "tis"), (Named::Tisn, "tisn")],
        };
        for (named, name) in names {
            if self.sides(&named.form())?.0 == [onside, offside] {
                return word(printer, name);
            }
        }
        self.write_side(printer, onside)?;
        printer.push(symbols(printer.notation()).and)?;
        self.write_side(printer, offside)
    }

    /// In CGSuite `&` binds more tightly than `+`, so a side that is written as a sum needs parentheses.
    fn write_side(&mut self, printer: &mut Printer, g: Game) -> Result<()> {
        if printer.notation() != Notation::Cgsuite {
            return self.write_stopper(printer, g);
        }
        let text = Printer::new(Notation::Cgsuite).print(|printer| self.write_stopper(printer, g))?;
        let is_sum = text.contains('+') && !text.ends_with('}');
        printer.push(&if is_sum { format!("({text})") } else { text })
    }

    fn write_form(&mut self, printer: &mut Printer, g: &Form) -> Result<()> {
        if printer.notation() != Notation::Latex {
            return printer.form(self.worker, g);
        }
        // A position describes itself in ASCII.
        let text = Printer::new(Notation::Plain).print(|printer| printer.form(self.worker, g))?;
        text.chars().try_for_each(|c| match c {
            '|' => printer.push(LATEX.bars[0]),
            '{' | '}' | '&' | '#' | '_' | '%' | '$' => printer.push(&format!(r"\{c}")),
            '\\' => printer.push(r"\backslash "),
            _ => printer.push(c.encode_utf8(&mut [0; 4])),
        })
    }

    fn write_stopper(&mut self, printer: &mut Printer, g: Game) -> Result<()> {
        if let Game::Short(g) = g {
            return printer.value(self.worker, g);
        }
        let arranged = self.arranged(g)?;
        let (symbols, junctions) = (symbols(printer.notation()), junctions(&arranged, g));
        let (names, spellings) = Default::default();
        Writer { loopy: self, printer, symbols, arranged, junctions, names, spellings }.game(g)
    }
}

/// The nodes that need names: those on a cycle, other than a pass, that are come to in more than one way.
fn junctions(arranged: &Arranged, root: Game) -> HashSet<Game> {
    let games = Vec::from_iter(arranged.keys().copied());
    let places = HashMap::<Game, usize>::from_iter(games.iter().copied().zip(0..));
    let successors = |index: usize| all(&arranged[&games[index]]).filter_map(|g| places.get(&g).copied());
    let components = components(games.len(), successors);
    let membership = membership(games.len(), &components);
    let moves = (0..games.len()).flat_map(|from| successors(from).filter(move |&to| to != from));
    let mut seen = HashSet::<usize>::from_iter([places[&root]]);
    let again = moves.filter(|&to| !seen.insert(to) && components[membership[to]].len() > 1);
    again.map(|index| games[index]).collect()
}

struct Writer<'a, 'w, 's> {
    loopy: &'a mut Loopy<'w, 's>,
    printer: &'a mut Printer,
    symbols: &'static Symbols,
    arranged: Arranged,
    junctions: HashSet<Game>,
    names: HashMap<Game, String>,
    spellings: HashMap<Game, Spelling>,
}

impl<'s> Recursive<'s> for Writer<'_, '_, 's> {
    fn worker(&mut self) -> &mut dayzero_core::Worker<'s> {
        self.loopy.worker
    }
}

impl Writer<'_, '_, '_> {
    fn game(&mut self, g: Game) -> Result<()> {
        if let Game::Short(g) = g {
            return self.printer.value(self.loopy.worker, g);
        }
        if let Some(name) = self.names.get(&g) {
            return self.printer.push(name);
        }
        match self.spelling(g)? {
            Spelling::On(player) => word(self.printer, ["on", "off"][player as usize]),
            Spelling::Over(player, x) => {
                self.prefix(x)?;
                word(self.printer, ["over", "under"][player as usize])
            }
            Spelling::UpSum(player, atom) => self.uptimal(player, self.symbols.up_sum, atom),
            Spelling::UpPower(player, atom) => self.uptimal(player, self.symbols.up_power, atom),
            Spelling::Tiny(player, x, size) => {
                self.prefix(x)?;
                self.printer.push(self.symbols.tiny[player][0])?;
                self.descend(|this| this.loopy.write_stopper(this.printer, size))?;
                self.printer.push(self.symbols.tiny[player][1])
            }
            Spelling::Braces => {
                if self.junctions.contains(&g) {
                    self.names.insert(g, node_name(self.names.len()));
                    self.printer.push(&self.names[&g])?;
                }
                let bars = self.bars(g, self.symbols.bars.len())?;
                self.printer.push(self.symbols.braces[0])?;
                self.descend(|this| this.sides(g, bars))?;
                self.printer.push(self.symbols.braces[1])
            }
        }
    }

    /// The number before an infinitesimal.
    fn prefix(&mut self, x: Value) -> Result<()> {
        if x == Value::ZERO {
            return Ok(());
        }
        self.printer.value(self.loopy.worker, x)?;
        self.printer.push(if self.printer.notation() == Notation::Cgsuite { "+" } else { "" })
    }

    fn uptimal(&mut self, player: Player, index: &str, Atom { number, star }: Atom) -> Result<()> {
        self.prefix(self.loopy.worker.number(&number)?)?;
        self.printer.push(self.symbols.up[player])?;
        self.printer.push(index)?;
        let star = self.loopy.worker.up_star(IBig::ZERO, star);
        if star == Value::ZERO { Ok(()) } else { self.printer.value(self.loopy.worker, star) }
    }

    /// `player`'s only option, if more bars can stand for its braces. A pass or a name belongs to a pair of braces.
    fn nested(&mut self, g: Game, player: Player) -> Result<Option<Game>> {
        let [only] = self.loopy.options(g, player)?[..] else { return Ok(None) };
        let has_braces = match only {
            Game::Short(g) => {
                matches!(Name::of(self.loopy.worker, self.printer.notation(), g)?, Name::Braces)
            }
            _ if self.junctions.contains(&only) || all(&self.arranged[&only]).any(|g| g == only) => false,
            _ => matches!(self.spelling(only)?, Spelling::Braces),
        };
        Ok(has_braces.then_some(only))
    }

    /// How many bars stand in the middle of `g` if no nested option has braces, or `None` if more than `most`.
    fn bars(&mut self, g: Game, most: usize) -> Result<Option<usize>> {
        let mut bars = 0;
        for player in Player::BOTH {
            let inner = match self.nested(g, player)? {
                Some(option) if most > 1 => self.bars(option, most - 1)?,
                nested => nested.is_none().then_some(0),
            };
            let Some(inner) = inner else { return Ok(None) };
            bars = bars.max(inner + 1);
        }
        Ok(Some(bars))
    }

    fn sides(&mut self, g: Game, bars: Option<usize>) -> Result<()> {
        for player in Player::BOTH {
            if let (Some(option), Some(bars)) = (self.nested(g, player)?, bars) {
                self.bars(option, bars - 1).and_then(|inner| self.sides(option, inner))?;
            } else {
                for (i, option) in
                    self.loopy.listed_options(&self.arranged, g, player)?.into_iter().enumerate()
                {
                    self.printer.push(if i == 0 { "" } else { "," })?;
                    if option == g { word(self.printer, "pass")? } else { self.game(option)? }
                }
            }
            self.printer.push(if player == Player::Left {
                self.symbols.bars[bars.unwrap_or(1) - 1]
            } else {
                ""
            })?;
        }
        Ok(())
    }

    fn spelling(&mut self, g: Game) -> Result<Spelling> {
        if let Some(spelling) = self.spellings.get(&g) {
            return Ok(spelling.clone());
        }
        let mut spelling = None;
        for player in Player::BOTH {
            spelling = spelling.map_or_else(|| self.name(g, player), |found| Ok(Some(found)))?;
        }
        let spelling = match (self.printer.notation(), spelling) {
            (Notation::Cgsuite, Some(spelling @ (Spelling::On(_) | Spelling::Over(..)))) => spelling,
            (Notation::Plain | Notation::Cgsuite, _) | (_, None) => Spelling::Braces,
            (_, Some(spelling)) => spelling,
        };
        self.spellings.insert(g, spelling.clone());
        Ok(spelling)
    }

    /// `player`'s options, and the opponent's.
    fn options(&self, g: Game, player: Player) -> [Vec<Game>; 2] {
        [player, player.opponent()].map(|player| self.arranged[&g][player].clone())
    }

    fn name(&mut self, g: Game, player: Player) -> Result<Option<Spelling>> {
        let [own, other] = self.options(g, player);
        let (x, reply) = match (&own[..], &other[..]) {
            (&[only], []) if only == g => return Ok(Some(Spelling::On(player))),
            (_, &[Game::Short(_)]) => return Ok(self.up_sum(g, player)?.map(|x| Spelling::UpSum(player, x))),
            (&[Game::Short(x), ..], &[reply]) if x.is_number() => (x, reply),
            _ => return Ok(None),
        };
        if reply == g {
            return Ok((own.len() == 1).then_some(Spelling::Over(player, x)));
        }
        // ↑^on + ∗k = {0, ∗, ..., ∗k | ↓^[on] + ∗(k xor 1)}.
        if let Some(Atom { number, star }) = self.up_sum(reply, player.opponent())? {
            let mut is_power = star == UBig::from((own.len() - 1) ^ 1);
            for (k, &option) in own.iter().enumerate() {
                let atom = Atom { number: number.clone(), star: k.into() };
                is_power &= option == Game::Short(atom.value(self.loopy.worker)?);
            }
            return Ok(is_power.then(|| Spelling::UpPower(player, Atom { number, star: star ^ UBig::ONE })));
        }
        // The argument of `Tiny` is an expression of its own, which cannot use the names of nodes outside.
        let [next, threats] = self.options(reply, player);
        let (&[threat], true) = (&threats[..], own.len() == 1 && next == own && self.junctions.is_empty())
        else {
            return Ok(None);
        };
        let shift = Game::Short(self.loopy.worker.negate(x)?);
        let size = self.loopy.add(threat, shift).and_then(|g| self.loopy.seen_by(player.opponent(), g))?;
        let over = self.loopy.favouring(&Named::Over.form(), Player::Left)?;
        Ok(self.loopy.le(over, size)?.then_some(Spelling::Tiny(player, x, size)))
    }

    /// ↑^[on] + ∗k is {pass | ∗(k xor 1)}, except that ↑^[on]∗ also has Left's option 0.
    fn up_sum(&mut self, g: Game, player: Player) -> Result<Option<Atom>> {
        let [own, other] = self.options(g, player);
        let [reply @ Game::Short(value)] = other[..] else { return Ok(None) };
        let is_up_sum = if value.is_number() { own == [reply, g] } else { own == [g] };
        let atom = Atom::of(self.loopy.worker, value)?.filter(|_| is_up_sum);
        Ok(atom.map(|Atom { number, star }| Atom { number, star: star ^ UBig::ONE }))
    }
}
