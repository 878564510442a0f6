//! What goes with the rulesets that users write.

use super::heaps::spread;
use super::{Builtin, function};

pub(super) const ALL: &[Builtin] = &[function(
    "check_ruleset(positions)",
    "Compares a ruleset's splits and symmetries with plain search, on a position or a list of them and on all \
     their followers. The record has `holds`, and a least `counterexample` or `none`.",
    ["check_ruleset(clobber(2, 2)).holds", "true"],
    |call| crate::own::check(&mut call.eval.worker, &spread(call.arguments)),
)
.reads_form()];
