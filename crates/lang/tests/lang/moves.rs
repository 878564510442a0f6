//! Moves by name, and the moves of multiples and of loopy games.

use crate::support::{prints, refuses, run, session, try_run};

#[test]
fn a_move_is_found_by_its_name_among_too_many_to_list() {
    prints(&[
        (r#"form(after_move(nim(10**30, 1), Left, "1 -> 0"))"#, "nim(1000000000000000000000000000000, 0)"),
        (r#"heaps(after_move(wythoff(10**9, 10**9), Left, "1000000000@1->2,1000000000@2->2"))"#, "[2,2]"),
        (r#"heaps(after_move(kayles(10**8), Left, "100000000->5+99999993"))"#, "[5,99999993]"),
        (r#"after_move(*1000000, Right, "*7")"#, "*7"),
        (r#"after_move(cutcake(1, 10**12), Left, "1x1000000000000:5")"#, "999999999998"),
    ]);
    refuses(&[(r#"after_move(kayles(10**8), Left, "100000000->5")"#, "no move")]);
}

/// The list of all moves is the slow twin.
#[test]
fn just_the_listed_names_are_moves() {
    let changes = |heap: &str| {
        let parts =
            (0..6).flat_map(|a| [format!("{a}")].into_iter().chain((0..5).map(move |b| format!("{a}+{b}"))));
        Vec::from_iter(parts.chain(["1+1+1".into(), "1+1+2".into()]).map(|parts| format!("{heap}->{parts}")))
    };
    let singles = ["3", "4", "4@1", "4@2", "5", "3@1"].map(changes).concat();
    let simple = || singles.iter().filter(|name| !name.contains('+'));
    let pairs = simple().flat_map(|a| simple().map(move |b| format!("{a},{b}")));
    let cuts = (0..7).flat_map(|cut| ["4x6", "6x4"].map(|size| format!("{size}:{cut}")));
    let names = Vec::from_iter(
        singles
            .iter()
            .cloned()
            .chain(pairs)
            .chain(cuts)
            .chain(["0", "*", "*1", "*2", "*3", "2"].map(String::from)),
    );
    let games = [
        "nim(3, 4)",
        "nim(4, 4)",
        "wythoff(3, 5)",
        "wythoff(4, 4)",
        "moore([3, 4, 5], 2)",
        "kayles(4, 4, 5)",
        "grundys_game(3, 4, 5)",
        "octal(\"4.8F\")(3, 5)",
        "all_but([2])(3, 5)",
        "cutcake(4, 6)",
        "-maundy_cake(4, 6)",
        "*3",
    ];
    for g in games {
        let session = &mut session();
        run(session, &format!("g = {g}; moves = legal_moves(g, Left)"));
        let listed = run(session, "[m.move for m in moves]");
        for name in &names {
            let found = try_run(session, &format!("form(after_move(g, Left, \"{name}\"))"));
            assert_eq!(found.is_ok(), listed.contains(&format!("\"{name}\"")), "{g}: {name}");
        }
        assert_eq!(
            run(session, "all([form(after_move(g, Left, m)) == m.result for m in moves])"),
            "true",
            "{g}"
        );
    }
}

#[test]
fn each_copy_in_a_multiple_is_a_part() {
    prints(&[
        ("[len(legal_moves(n * {1|0}, Left)) for n in [500, 501, 5000]]", "[500,501,5000]"),
        ("legal_moves(501 * domineering(2, 1), Left)[500].move", "a1-a2"),
        ("winning_moves(10**9 * nim(1) + nim(2), Left)[0].move", "2->0"),
        ("len(winning_moves(5001 * *, Left))", "5001"),
    ]);
    assert!(
        try_run(&mut session(), "legal_moves(10**9 * *, Left)").unwrap_err().to_string().contains("limit")
    );
}

#[test]
fn an_integer_made_impartial_has_one_move() {
    prints(&[
        ("[len(legal_moves(impartial(7), Left)), width(impartial(-7)), depth(impartial(7))]", "[1,2,7]"),
        ("identical(impartial(3), 3 * *)", "true"),
        ("[impartial(10**30 + 1), misere_outcome(impartial(10**30))]", r#"[*,"N"]"#),
    ]);
}

#[test]
fn a_short_game_inside_a_loopy_one_is_one_follower() {
    prints(&[
        ("len(followers(canonical(a{0||||0|||a|*||*})))", "6"),
        ("len(followers({upon, over|^, {pass|^}}))", "7"),
    ]);
}

#[test]
fn a_game_that_draws_beside_a_short_one_is_no_stopper() {
    prints(&[(
        "bach = a{0,{1|1,{*,{1*|1*,a}|*}}|0}; [is_stopper(g) for g in [bach, -bach, bach + 5^]]",
        "[false,false,false]",
    )]);
}

#[test]
fn there_is_one_strip_of_no_cells() {
    prints(&[(
        r#"[strips("xo", 0), strips("●○", 0), strips(domineering, 0), strips(hackenbush, 0)]"#,
        r#"[[""],[""],[0],[0]]"#,
    )]);
}

#[test]
fn long_lines_of_cram_and_large_stars_are_within_reach() {
    prints(&[
        ("cram(1, 1000) == dawsons_kayles(1000) and cram(999, 1) == dawsons_kayles(999)", "true"),
        ("all([cram(1, n) == dawsons_kayles(n) for n in 25..70])", "true"),
        ("[col(star_graph(n)) for n in [60, 61, 400, 401]]", "[0,*,0,*]"),
        ("[snort(star_graph(n)) for n in [60, 400]]", "[+-60,+-400]"),
    ]);
}
