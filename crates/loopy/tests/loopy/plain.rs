//! Games as graphs, and retrograde analysis, from the definitions alone.

use dayzero_core::{ByPlayer, Form, Limits, Notation, Player, Printer, Task, Worker};
use dayzero_loopy::{Loopy, Outcome, Target, Verdict};
use proptest::prelude::*;

/// Each position's moves for Left and for Right. Play starts at position 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph(pub Vec<[Vec<usize>; 2]>);

pub fn worker() -> Worker<'static> {
    Worker::new(Box::leak(Box::default()), Box::leak(Box::new(Task::unwatched(Limits::default()))))
}

pub fn text(worker: &mut Worker<'_>, g: &Form) -> String {
    Printer::new(Notation::Ascii).print(|printer| Loopy::new(worker).write(printer, g)).unwrap()
}

/// Most moves go forwards, so that most games are neither short nor `dud`.
pub fn graphs(most: usize) -> impl Strategy<Value = Graph> {
    let side = || prop::collection::vec((0..60usize, 0..3u8), 0..3);
    prop::collection::vec([side(), side()], 1..=most).prop_map(|nodes| {
        let count = nodes.len();
        let to = |from: usize, (to, kind): (usize, u8)| match kind {
            0 => Some(to % count),
            _ => (from + 1 < count).then(|| from + 1 + to % (count - from - 1)),
        };
        let side = |from, moves: Vec<_>| moves.into_iter().filter_map(|m| to(from, m)).collect();
        Graph(nodes.into_iter().enumerate().map(|(from, node)| node.map(|moves| side(from, moves))).collect())
    })
}

impl Graph {
    pub fn of(worker: &mut Worker<'_>, g: &Form) -> Graph {
        let (mut followers, mut next) = (vec![g.clone()], 0);
        while let Some(g) = followers.get(next).cloned() {
            for option in Player::BOTH.map(|player| g.options(worker, player).unwrap()).concat() {
                followers.extend((!followers.contains(&option)).then_some(option));
            }
            next += 1;
        }
        let place = |g: &Form| followers.iter().position(|other| other == g).unwrap();
        let mut side = |g: &Form, player| g.options(worker, player).unwrap().iter().map(place).collect();
        Graph(followers.iter().map(|g| Player::BOTH.map(|player| side(g, player))).collect())
    }

    pub fn form(&self, worker: &mut Worker<'_>) -> Form {
        let side = |moves: Vec<usize>| moves.into_iter().map(Target::Node).collect();
        let nodes = Vec::from_iter(self.0.iter().map(|node| ByPlayer(node.clone().map(side))));
        Loopy::new(worker).graph(&nodes).unwrap()
    }

    /// The same graph, with play starting elsewhere.
    pub fn from(&self, start: usize) -> Graph {
        let swap = |to: usize| {
            if to == start {
                0
            } else if to == 0 {
                start
            } else {
                to
            }
        };
        let node = |i| self.0[swap(i)].clone().map(|side| side.into_iter().map(swap).collect());
        Graph((0..self.0.len()).map(node).collect())
    }

    pub fn negative(&self) -> Graph {
        Graph(self.0.iter().map(|[left, right]| [right.clone(), left.clone()]).collect())
    }

    pub fn plus(&self, other: &Graph) -> Graph {
        let width = other.0.len();
        let side = |i: usize, j: usize, p: usize| {
            let here = self.0[i][p].iter().map(|to| to * width + j);
            here.chain(other.0[j][p].iter().map(|to| i * width + to)).collect()
        };
        Graph((0..self.0.len() * width).map(|n| [0, 1].map(|p| side(n / width, n % width, p))).collect())
    }

    pub fn outcome(&self) -> Outcome {
        let mut verdicts = vec![[Verdict::Draw; 2]; self.0.len()];
        loop {
            let before = verdicts.clone();
            for (i, p) in (0..self.0.len()).rev().flat_map(|i| [(i, 0), (i, 1)]) {
                let replies = Vec::from_iter(self.0[i][p].iter().map(|&to| verdicts[to][1 - p]));
                if replies.contains(&Verdict::Loss) {
                    verdicts[i][p] = Verdict::Win;
                } else if !replies.contains(&Verdict::Draw) {
                    verdicts[i][p] = Verdict::Loss;
                }
            }
            if verdicts == before {
                return Outcome(ByPlayer(verdicts[0]));
            }
        }
    }

    /// Whether every alternating run, from every position, ends.
    pub fn is_stopper(&self) -> bool {
        let mut ends = vec![[false; 2]; self.0.len()];
        for _ in 0..2 * self.0.len() {
            for (i, p) in (0..self.0.len()).flat_map(|i| [(i, 0), (i, 1)]) {
                ends[i][p] = self.0[i][p].iter().all(|&to| ends[to][1 - p]);
            }
        }
        ends.iter().flatten().all(|&ends| ends)
    }

    /// Whether G⁺ ≥ H⁺: Left, playing second, survives G − H, and in endless play there is no last move in G.
    pub fn is_onside_at_least(&self, h: &Graph) -> bool {
        let table = |truth| vec![vec![[truth; 2]; h.0.len()]; self.0.len()];
        let mut outer = table(true);
        loop {
            let mut inner = table(false);
            loop {
                let before = inner.clone();
                for (i, j) in (0..self.0.len()).flat_map(|i| (0..h.0.len()).map(move |j| (i, j))) {
                    inner[i][j][0] = self.0[i][0].iter().any(|&to| outer[to][j][1])
                        || h.0[j][1].iter().any(|&to| inner[i][to][1]);
                    inner[i][j][1] = self.0[i][1].iter().all(|&to| outer[to][j][0])
                        && h.0[j][0].iter().all(|&to| inner[i][to][0]);
                }
                if inner == before {
                    break;
                }
            }
            if inner == outer {
                return outer[0][0][1];
            }
            outer = inner;
        }
    }

    pub fn is_at_least(&self, h: &Graph) -> bool {
        self.is_onside_at_least(h) && h.negative().is_onside_at_least(&self.negative())
    }
}
