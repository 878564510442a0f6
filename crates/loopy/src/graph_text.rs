//! Writing a graph so that it reads back as the same game. A node that is met twice gets a name, so the text is no
//! longer than the graph.

use dayzero_core::with_stack;
use hashbrown::{HashMap, HashSet};

use crate::graph::Node;

/// The name of the node that is the `n`-th to need one. They stop short of `v`, which is a down.
pub(crate) fn node_name(n: usize) -> String {
    let letter = char::from(b'a' + (n % 21) as u8);
    if n < 21 { letter.into() } else { format!("{letter}{}", n / 21) }
}

/// The text of the game at `root`, with `plus` between a number and a nimber.
pub(crate) fn text(nodes: &[Node], root: usize, plus: &str) -> String {
    let mut writer = Writer::new(nodes, root, plus);
    writer.node(root);
    writer.text
}

struct Writer<'a> {
    nodes: &'a [Node],
    plus: &'a str,
    shared: HashSet<usize>,
    names: HashMap<usize, String>,
    text: String,
}

impl<'a> Writer<'a> {
    fn new(nodes: &'a [Node], root: usize, plus: &'a str) -> Self {
        let (mut seen, mut shared, mut pending) = (HashSet::new(), HashSet::new(), vec![root]);
        while let Some(index) = pending.pop() {
            let mut others = nodes[index].successors().filter(|&next| next != index);
            if seen.insert(index) {
                pending.extend(others.filter(|_| matches!(nodes[index], Node::Options(_))));
            } else if others.any(|next| !matches!(nodes[next], Node::Atom(_))) {
                shared.insert(index);
            }
        }
        Writer { nodes, plus, shared, names: HashMap::new(), text: String::new() }
    }

    fn node(&mut self, index: usize) {
        match &self.nodes[index] {
            Node::Atom(atom) => self.text += &atom.text(self.plus),
            // Each side is an expression of its own, with its own names.
            Node::Sides(sides) => {
                let [onside, offside] = sides.0.map(|side| match text(self.nodes, side, self.plus) {
                    sum if sum.contains('+') && !sum.ends_with('}') => format!("({sum})"),
                    text => text,
                });
                self.text += &format!("({onside} & {offside})");
            }
            Node::Options(_) if self.names.contains_key(&index) => self.text += &self.names[&index],
            Node::Options(options) => {
                if self.shared.contains(&index) {
                    self.names.insert(index, node_name(self.names.len()));
                    self.text += &self.names[&index];
                }
                for (sign, side) in ['{', '|'].into_iter().zip(&options.0) {
                    self.text.push(sign);
                    for (i, &option) in side.iter().enumerate() {
                        self.text += if i == 0 { "" } else { "," };
                        if option == index { self.text += "pass" } else { with_stack(|| self.node(option)) }
                    }
                }
                self.text.push('}');
            }
        }
    }
}
