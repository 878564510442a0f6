//! Shards that are run elsewhere, and come back late, twice, or from the wrong sweep.

use dayzero_core::Limits;
use dayzero_host::Memory;
use dayzero_sweep::{Description, Results, Runner, ShardResult};

use super::{Folder, everything, sweep};

fn runner(json: &str) -> Runner {
    let description: Description = serde_json::from_str(json).unwrap();
    Runner::new(description, Limits::default(), Memory { gauge: Default::default, release: || () }).unwrap()
}

#[test]
fn shards_are_recorded_once_in_any_order_and_the_command_goes_on() {
    let folder = Folder::new();
    let (shared, whole) = (folder.path("shared.db"), folder.path("whole.db"));
    let json = r#"{"family": "strips(toads_and_frogs, 5)", "measure": "mean", "top": 4, "tally": true, "shard_size": 25}"#;
    let sent = |shard| -> ShardResult {
        let text = serde_json::to_string(&runner(json).run(shard).unwrap()).unwrap();
        serde_json::from_str(&text).unwrap()
    };
    let mut results = Results::open(Some(shared.as_ref()), runner(json).plan()).unwrap();
    assert_eq!(results.record(&[sent(9), sent(2), sent(9)]).unwrap(), 2);
    assert_eq!(results.record(&[sent(2), sent(0)]).unwrap(), 1);
    assert!(results.record(&[sent(1), runner(&json.replace("mean", "birthday")).run(3).unwrap()]).is_err());
    assert!(runner(json).run(10).is_err());
    assert_eq!(results.missing().unwrap(), [1, 3, 4, 5, 6, 7, 8]);
    drop(results);

    let flags = [
        "strips(toads_and_frogs, 5)",
        "--measure",
        "mean",
        "--top",
        "4",
        "--tally",
        "--shard-size",
        "25",
        "--out",
    ];
    assert_eq!(sweep(&[&flags[..], &[&shared]].concat())["shards_reused"], 3);
    sweep(&[&flags[..], &[&whole]].concat());
    assert_eq!(everything(&shared), everything(&whole));
}
