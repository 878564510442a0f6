//! Graphs, strips and cakes in the language.

use crate::support::*;

#[test]
fn graphs_are_objects() {
    prints(&[
        ("[path(0), path(1), grid_graph(0, 5)]", r#"[graph(0, ""),graph(1, ""),graph(0, "")]"#),
        (
            "tally([cycle(3), path(2), complete_graph(3)])",
            r#"[[graph(2, "0-1"),1],[graph(3, "0-1,0-2,1-2"),2]]"#,
        ),
        ("len(distinct([path(3), star_graph(2), grid_graph(1, 3), digraph(3, edges(path(3)))]))", "3"),
        (r#"[neighbours(digraph(3, "0>1>2"), i) for i in 0..2]"#, "[[1],[2],[]]"),
        (r#"form(left_options(snort(path(3), "..r"))[0])"#, r##"snort(graph(3, "0-1,1-2"), "#LR")"##),
        ("snort(graph(1001, [[2 * i, 2 * i + 1] for i in 0..498])) == {1*|-1*}", "true"),
    ]);
}

/// The texts are from nauty 2.8.
#[test]
fn graph6() {
    let long = "~??~hCGGC@?G?_@?@??_?G?@??C??G??G??C??@???G???_??@???@????_???G???@????C????G????G????C????@?????G\
                ?????_????@?????@??????_?????G?????@??????C??????G??????G??????C??????@???????G???????_??????@??????\
                ?@????????_???????G???????@????????C????????G????????G????????C????????@?????????G?????????_????????\
                @?????????@??????????_?????????G";
    prints(&[
        (r#"graph6("Dhc\n") == cycle(5)"#, "true"),
        (r#"graph6(">>graph6<<CF")"#, r#"graph(4, "0-3,1-3,2-3")"#),
        (r#"graph6("&BP_")"#, r#"digraph(3, "0>1,1>2,2>0")"#),
        (&format!("graph6(\"{long}\") == path(63)"), "true"),
    ]);
    refuses(&[
        (r#"graph6(";CcKI")"#, "sparse6"),
        (r#"graph6("CF\nCU")"#, "one line at a time"),
        (r#"graph6("Dh")"#, "has 3 characters, but this text has 2"),
        (r#"graph6("D1c")"#, "`1` at character 2"),
        (r#"graph6("")"#, "ends before"),
    ]);
}

#[test]
fn strips_are_read_as_pasted() {
    prints(&[
        (r#"toads_and_frogs(" T □ T F F\n")"#, "^"),
        (r#"toads_and_frogs("ｔ∙ＴＦｆ")"#, "^"),
        (r#"elephants_and_rhinos("●×‥☐○")"#, "{2|1}"),
        (r#"identical(elephants_and_rhinos("X…O"), elephants_and_rhinos("x...o"))"#, "true"),
        (r#"[toads_and_frogs(""), toppling_dominoes(""), cutcake(0, 3)]"#, "[0,0,0]"),
        ("partizan_subtraction([3, 1, 3], []) == partizan_subtraction([1, 3], [])", "true"),
    ]);
}

#[test]
fn mistakes_are_named() {
    refuses(&[
        (r#"toads_and_frogs("t.xf")"#, "`x` in column 3"),
        (r#"toppling_dominoes("l.r")"#, "`.` in column 2"),
        (r#"toads_and_frogs("t.f|t.f")"#, "single row"),
        ("partizan_subtraction([0], [1])", "must be positive"),
        ("partizan_subtraction([1], [2])()", "at least 1 argument"),
        (r#"graph(3, "1-2,2-3")"#, "no vertex 3: its vertices are numbered from 0 to 2"),
        ("graph(3, [[1, 1]])", "joins vertex 1 to itself"),
        ("graph(3, [0, 1])", "a pair of vertices"),
        ("cycle(2)", "at least 3"),
        (r#"col(path(3), "L.")"#, "the graph has 3, but the string has 2"),
        (r#"snort(path(3), "L.x")"#, "vertex 2 is marked `x`"),
        (r#"col(digraph(2, "0>1"))"#, "no direction"),
        ("snort(3)", "expected a graph"),
    ]);
}
