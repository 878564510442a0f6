//! The Rust API.

use std::cmp::Ordering;
use std::time::Duration;

use dayzero::{
    Board, Bounds, Canceller, Engine, Error, Game, Image, Move, Notation, Number, Outcome, Player, Ruleset,
};

/// Every stable method of the trait, with its signature.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Counters;

impl Ruleset for Counters {
    type Position = i8;

    fn moves(&self, n: &i8, player: Player) -> impl IntoIterator<Item = i8> {
        (n.signum() == if player == Player::Left { 1 } else { -1 }).then(|| n - n.signum())
    }

    fn components(&self, n: i8) -> impl IntoIterator<Item = i8> {
        vec![n.signum(); n.unsigned_abs().into()]
    }

    fn representative(&self, n: i8) -> Image<i8> {
        if n < 0 { Image::Negative(-n) } else { Image::Same(n) }
    }

    fn describe(&self, n: &i8) -> String {
        format!("counters({n})")
    }

    fn name_move(&self, _: &i8, _: Player, _: &i8) -> Option<String> {
        Some("take".into())
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn may_cycle(&self) -> bool {
        false
    }

    fn has_simple_values(&self) -> bool {
        true
    }

    fn is_small(&self, n: &i8) -> bool {
        *n == 0
    }

    fn bounds(&self, &n: &i8) -> Bounds {
        Bounds::Between(n.into(), n.into())
    }

    fn score(&self, _: &i8, _: Player) -> i32 {
        0
    }
}

/// Programs like this one must compile in every later release.
#[test]
fn the_stable_surface() -> Result<(), Error> {
    fn can_be_shared<T: Clone + std::fmt::Debug + Send + Sync + 'static>(thing: T) -> T {
        thing
    }
    let engine: Engine = can_be_shared(Engine::default().with_threads(1_usize));
    let engine = engine.with_time_limit(Duration::from_secs(3600)).with_memory_limit(usize::MAX);
    let g: Game = can_be_shared(engine.position(Counters, -3)?);
    assert_eq!((format!("{g:?}"), g.to_string()), ("counters(-3)".into(), "-3".into()));
    let options: Vec<Game> = g.canonical()?.options(Player::BOTH[0].opponent())?;
    assert_eq!(engine.adopt(&engine.game(&[], &options)?).compare(&g)?, Some(Ordering::Equal));
    assert!(g.birthday()? + &g == g.clone() - g.clone() && g < -&g);
    assert_eq!(g.outcome()?, Outcome::Right);
    assert_eq!([Outcome::Left, Outcome::Next, Outcome::Previous].map(|o| o.to_string()), ["L", "N", "P"]);
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex, Notation::Plain, Notation::Cgsuite]
    {
        assert_eq!(engine.parse(&g.to_text(notation)?)?, g);
    }
    let error = can_be_shared(engine.parse("{").unwrap_err());
    assert!(!error.is_limit() && !(&error as &dyn std::error::Error).to_string().is_empty());
    Ok(())
}

#[test]
fn games_of_different_engines_mix() {
    let (first, second) = (Engine::new(), Engine::new());
    // Different earlier work gives the two stores different handles for the same value.
    second.parse("domineering(3, 4) + 1/2**90").unwrap();
    let text = "{3|1/2**70||-1}";
    let (g, h) = (first.parse(text).unwrap(), second.parse(text).unwrap());
    assert_eq!(g, h);
    assert_eq!((&g - &h).to_string(), "0");
    assert_eq!(
        second.game(std::slice::from_ref(&g), &[-&h]).unwrap(),
        first.parse(&format!("+-{text}")).unwrap()
    );
    let kept = Engine::new().adopt(&g);
    drop((first, g));
    assert_eq!(kept, h);
}

#[test]
fn a_game_keeps_its_form() {
    let star = Engine::new().parse("*").unwrap();
    let sum = &star + &star;
    assert_eq!((format!("{sum:?}"), format!("{sum}")), ("* + *".into(), "0".into()));
    assert_eq!(sum.options(Player::Left).unwrap(), [star.clone(), star]);
}

#[test]
fn threads_share_an_engine() {
    let engine = Engine::new();
    let solve = || engine.parse("domineering(4, 4)").unwrap();
    let games: [Game; 3] =
        std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(solve)).map(|thread| thread.join().unwrap()));
    assert!(games.iter().all(|g| *g == -solve()));
}

#[test]
fn play_that_cycles_is_an_error_that_shows_the_cycle() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Roundabout;

    impl Ruleset for Roundabout {
        type Position = u8;

        fn moves(&self, exit: &u8, _: Player) -> impl IntoIterator<Item = u8> {
            [(exit + 1) % 3]
        }
    }
    let error = Engine::new().position(Roundabout, 0).unwrap_err();
    assert!(error.to_string().ends_with("0 -> 1 -> 2 -> 0") && !error.is_limit(), "{error}");
}

#[test]
fn rules_may_refuse_a_position() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Doubling(bool);

    impl Ruleset for Doubling {
        type Position = u8;

        fn moves(&self, &n: &u8, _: Player) -> impl IntoIterator<Item = u8> {
            [2 * n]
        }

        fn refusal(&self, &n: &u8) -> Option<String> {
            (n > 127).then(|| format!("{n} is too large to double"))
        }

        fn may_cycle(&self) -> bool {
            self.0
        }
    }
    let engine = Engine::new();
    let lazy = engine.position(Doubling(false), 3).unwrap();
    let last = engine.position(Doubling(false), 192).unwrap();
    let errors =
        [engine.position(Doubling(true), 3).err(), lazy.outcome().err(), last.options(Player::Left).err()];
    assert!(errors.iter().all(|error| error.as_ref().unwrap().to_string() == "192 is too large to double"));
}

#[test]
fn built_in_positions_are_those_of_the_language() -> Result<(), Error> {
    let (e, path) = (Engine::new(), [(0, 1), (1, 2)]);
    for (g, text) in [
        (e.domineering((2, 3)), "domineering(2, 3)"),
        (e.domineering(Board::Picture("..|.#")), r#"domineering("..|.#")"#),
        (e.cram(Board::Size(3, 2)), "cram(3, 2)"),
        (e.amazons("x..|#o."), r#"amazons("x..|#o.")"#),
        (e.clobber((2, 3)), "clobber(2, 3)"),
        (e.konane(".xo."), r#"konane(".xo.")"#),
        (e.nogo((1, 3)), "nogo(1, 3)"),
        (e.fission("..x.."), r#"fission("..x..")"#),
        (e.ski_jumps(".L.|.R.|..."), r#"ski_jumps(".L.|.R.|...")"#),
        (e.toads_and_frogs("tt..ff"), r#"toads_and_frogs("tt..ff")"#),
        (e.toppling_dominoes("lrl"), r#"toppling_dominoes("lrl")"#),
        (e.hackenbush("LRL"), r#"hackenbush("LRL")"#),
        (e.col(3, &path), "col(path(3))"),
        (e.snort(3, &path), "snort(path(3))"),
        (e.node_kayles(3, &path), "node_kayles(path(3))"),
        (e.chomp(&[3, 1, 1]), "chomp([3, 1, 1])"),
        (e.nim(&[3, 4]), "nim(3, 4)"),
        (e.octal("0.77", &[5]), r#"octal("0.77")(5)"#),
    ] {
        assert_eq!(format!("{:?}", g?), format!("{:?}", e.parse(text)?));
    }
    assert!(e.domineering((usize::MAX, 2)).unwrap_err().is_limit());
    for bad in [e.clobber("x?"), e.col(2, &path), e.octal("9", &[1]), e.chomp(&[1, 2])] {
        assert!(!bad.unwrap_err().is_limit());
    }
    Ok(())
}

/// No machine can find the values of these boards, so each answer shows that the value was not asked for.
#[test]
fn questions_that_do_not_need_the_value() -> Result<(), Error> {
    let engine = Engine::new();
    let (g, one) = (engine.parse("domineering(12, 12)")?, engine.parse("1")?);
    assert_eq!((&g + &one).compare(&g)?, Some(Ordering::Greater));
    assert_eq!(engine.parse("domineering(8, 16) + 100")?.outcome()?, Outcome::Left);
    assert!(!(&g - &g).wins_moving_first(Player::Left)?);
    assert_eq!(g.moves(Player::Left)?.len(), 11 * 12);
    let limited = engine.with_time_limit(Duration::from_millis(50));
    assert!(limited.parse("domineering(12, 12)").unwrap_err().is_limit());
    assert!(limited.parse_form("domineering(12, 12)")?.canonical().unwrap_err().is_limit());
    assert!(limited.domineering((12, 12))?.temperature().unwrap_err().is_limit());
    Ok(())
}

#[test]
fn a_loopy_game_is_refused_wherever_it_lies() {
    let engine = Engine::new();
    for text in ["on", "domineering(12, 12) + {0|over}", "{domineering(12, 12)|-tis}"] {
        for refused in [engine.parse(text), engine.parse_form(text)] {
            assert!(refused.unwrap_err().to_string().contains("play cycles"), "{text}");
        }
    }
}

#[test]
fn winning_moves_are_the_moves_after_which_the_opponent_loses() -> Result<(), Error> {
    let engine = Engine::new();
    let g = engine.domineering((3, 3))? - engine.clobber("xxo")? + engine.parse("{1|0}")?;
    let named = |moves: Vec<Move>| Vec::from_iter(moves.into_iter().map(|m| (m.part, m.name)));
    for player in Player::BOTH {
        let mut moves = g.moves(player)?;
        moves.retain(|m| !m.option.canonical().unwrap().wins_moving_first(player.opponent()).unwrap());
        assert!(!moves.is_empty());
        assert_eq!(named(g.winning_moves(player)?), named(moves));
    }
    Ok(())
}

#[test]
fn stops_and_temperature_are_exact() -> Result<(), Error> {
    let engine = Engine::new();
    let g = engine.parse("{4|1}")?;
    assert_eq!([g.stop(Player::Left)?, g.stop(Player::Right)?], [4, 1].map(Number::from));
    assert_eq!((g.temperature()?.to_fraction(), g.mean()?.to_f64()), (Some((3, 2)), 2.5));
    assert_eq!(format!("{:?}", g.thermograph()?.right_wall), "[(-1, 0), (3/2, 5/2)]");
    assert_eq!(g.to_number()?, None);
    let tiny = engine.parse("-1/2**200")?;
    let number = tiny.to_number()?.unwrap();
    assert!(number.to_fraction().is_none() && number < 0.into());
    assert_eq!(engine.parse(&number.to_string())?, tiny);
    Ok(())
}

#[test]
fn a_cancelled_engine_goes_on_once_it_is_resumed() -> Result<(), Error> {
    let canceller = Canceller::default();
    let engine = Engine::new().with_canceller(&canceller);
    let (hard, easy) = (engine.domineering((12, 12))?, engine.domineering((3, 3))?);
    let search = std::thread::spawn(move || hard.canonical());
    canceller.cancel();
    let error = search.join().unwrap().unwrap_err();
    assert!(error.is_cancelled() && !error.is_limit() && easy.canonical().is_err());
    canceller.resume();
    assert_eq!(easy.to_text(Notation::Ascii)?, "+-1");
    Ok(())
}
