//! Braces with `pass` or named nodes in them, and the literals of loopy games.

use dashu_int::IBig;
use dayzero_core::{ByPlayer, Form, Player, Value, Worker};
use dayzero_loopy::{Loopy, Named, Target};
use hashbrown::{HashMap, HashSet};

use super::{Eval, Frame, operators};
use crate::object::Object;
use crate::symbols::Symbol;
use crate::syntax::{Endless, Expr, Id, Literal, Program};
use crate::{Error, Result};

/// A pair of braces, as a node of a graph.
struct Node<'p> {
    id: Id,
    name: Option<Symbol>,
    options: &'p ByPlayer<Box<[Id]>>,
    parent: Option<usize>,
}

/// The braces at `root`, and all that are options of them, directly or not.
struct Nest<'p> {
    nodes: Vec<Node<'p>>,
    places: HashMap<Id, usize>,
    named: HashMap<Symbol, Vec<usize>>,
}

impl<'p> Nest<'p> {
    fn of(program: &'p Program, name: Option<Symbol>, braces: Id) -> Nest<'p> {
        let mut nest = Nest { nodes: Vec::new(), places: HashMap::new(), named: HashMap::new() };
        let mut pending = vec![(braces, None)];
        while let Some((id, parent)) = pending.pop() {
            let (name, braces) = match program[id].expr {
                Expr::Loopy(name, braces) => (name, braces),
                _ => (name.filter(|_| parent.is_none()), id),
            };
            let Expr::Braces(options) = &program[braces].expr else { continue };
            let place = nest.nodes.len();
            nest.places.insert(id, place);
            name.into_iter().for_each(|name| nest.named.entry(name).or_default().push(place));
            nest.nodes.push(Node { id, name, options, parent });
            pending.extend(options.0.iter().flatten().map(|&option| (option, Some(place))));
        }
        nest
    }

    /// The node that `name` means inside node `from`: the only one so called, or else the nearest around it.
    fn find(&self, name: Symbol, from: usize) -> Result<usize> {
        let mut around = std::iter::successors(Some(from), |&place| self.nodes[place].parent);
        match self.named[&name][..] {
            [only] => Ok(only),
            _ => around.find(|&place| self.nodes[place].name == Some(name)).ok_or_else(|| {
                Error::domain("several nodes have this name, and it stands inside none of them")
                    .with_help("give them different names")
            }),
        }
    }
}

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn graph(
        &mut self,
        frame: &mut Frame<'_>,
        name: Option<Symbol>,
        braces: Id,
    ) -> Result<Object> {
        let (nest, locals) = (Nest::of(frame.program, name, braces), frame.locals.len());
        frame.locals.extend(nest.named.keys().map(|&name| (name, Object::NodeName)));
        let targets = self.targets(frame, &nest);
        frame.locals.truncate(locals);
        let (targets, used) = targets?;
        // `f{1|0}` is more likely a call or a product than a node that nothing leads back to.
        for (_, node) in nest.nodes.iter().enumerate().filter(|(place, _)| !used.contains(place)) {
            if let Some(name) = node.name.filter(|&name| self.is_bound(frame, name)) {
                let name = self.context.symbols.name(name);
                let error =
                    Error::domain(format!("`{name}{{...}}` names a node, but nothing leads back to it"))
                        .with_help(format!(
                            "a call is `{name}({{...}})`, and a multiple is `{name} * {{...}}`"
                        ));
                return Err(frame.blame(node.id, error));
            }
        }
        Ok(Object::Game(Loopy::new(&mut self.worker).graph(&targets)?))
    }

    /// Each node's options, and the nodes whose names are used.
    fn targets(&mut self, frame: &mut Frame<'_>, nest: &Nest<'_>) -> Result<(Vec<Targets>, HashSet<usize>)> {
        let (mut nodes, mut used) = (Vec::new(), HashSet::new());
        for (place, node) in nest.nodes.iter().enumerate() {
            let mut targets = Targets::default();
            for (player, &id) in
                Player::BOTH.iter().flat_map(|&p| node.options[p].iter().map(move |id| (p, id)))
            {
                self.worker.tick()?;
                match frame.program[id].expr {
                    Expr::Pass => targets[player].push(Target::Node(place)),
                    Expr::Name(name) if nest.named.contains_key(&name) => {
                        let to = nest.find(name, place).map_err(|error| frame.blame(id, error))?;
                        used.insert(to);
                        targets[player].push(Target::Node(to));
                    }
                    _ if let Some(&to) = nest.places.get(&id) => targets[player].push(Target::Node(to)),
                    _ => {
                        let mut forms = Vec::new();
                        self.eval_as(frame, id, |games, worker| {
                            operators::supply(worker, &games, &mut forms)
                        })?;
                        targets[player].extend(forms.into_iter().map(Target::Game));
                    }
                }
            }
            nodes.push(targets);
        }
        Ok((nodes, used))
    }
}

type Targets = ByPlayer<Vec<Target>>;

fn braces(left: Form, right: Form) -> Form {
    Form::with_options(ByPlayer([vec![left], vec![right]]))
}

fn signed(player: Player, g: Form) -> Form {
    if player == Player::Left { g } else { g.negative() }
}

/// `Tiny(g)` for Left, or `Miny(g)` for Right.
pub(crate) fn tiny(player: Player, g: &Form) -> Form {
    signed(player, braces(Value::ZERO.into(), braces(Value::ZERO.into(), g.clone().negative())))
}

pub(super) fn endless(player: Player, kind: Endless) -> Form {
    let upon = Named::Upon.form();
    let g = match kind {
        Endless::Over => Named::Over.form(),
        Endless::UpSum => upon,
        Endless::UpPower => braces(Value::ZERO.into(), upon.negative().plus(Value::STAR.into())),
    };
    signed(player, g)
}

/// The simplest form of a `literal` whose infinitesimal is loopy.
pub(super) fn literal(worker: &mut Worker<'_>, literal: &Literal, infinitesimal: Form) -> Result<Object> {
    let rest =
        worker.add(worker.number(&literal.number)?, worker.up_star(IBig::ZERO, literal.star.clone()))?;
    simplest(worker, &infinitesimal.plus(rest.into()))
}

pub(crate) fn simplest(worker: &mut Worker<'_>, g: &Form) -> Result<Object> {
    let g = Loopy::new(worker).simplest(g)?;
    Ok(Object::of_form(worker, g))
}

/// `g & h`
pub(super) fn with_sides(worker: &mut Worker<'_>, g: &Object, h: &Object) -> Result<Object> {
    let (g, h) = (g.form(worker)?, h.form(worker)?);
    let g = Loopy::new(worker).with_sides(&g, &h)?;
    Ok(Object::of_form(worker, g))
}
