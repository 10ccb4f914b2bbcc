//! Nothing that a learner does is lost: not by a reload, a look back, an undo or an export.

use std::cell::RefCell;

use proptest::prelude::*;
use wavepool::argocd::OperationPhase;
use wavepool::argocd::annotations::Phase;
use wavepool::cluster::{Millis, SECOND};
use wavepool::course::share::Script;
use wavepool::course::{Backup, Direction, Draft, Progress, SavedRun, Stored, UndoHistory};
use wavepool::explain::{CardId, Change, Switch};
use wavepool::json;
use wavepool::session::terminal::{self, Input};
use wavepool::session::{Config, Intent, Session, SessionEvent, catch_up, resume};
use wavepool::world::{APPLICATION_FILE, Action};

use crate::page::*;
use crate::support::*;

/// A playground with its storage, which hears of a change only through the session's events.
struct Browser {
    page: Page,
    original: Draft,
    files: Option<(String, String)>,
    run: Option<String>,
}

impl Browser {
    fn open() -> Self {
        Self { page: Page::sandbox(&shop()), original: draft(&shop()), files: None, run: None }
    }

    fn save(&mut self) {
        let mut session = self.page.session.borrow_mut();
        for event in session.take_events() {
            match event {
                SessionEvent::FilesChanged => {
                    self.files = Some((session.draft().encode(), session.undo_history().encode()));
                }
                SessionEvent::RunChanged => self.run = Some(session.saved_run().encode()),
                _ => {}
            }
        }
    }

    fn reload(&mut self) {
        self.save();
        let draft = self.files.as_ref().map(|(draft, _)| Draft::decode(draft).unwrap());
        let history = self.files.as_ref().map(|(_, history)| UndoHistory::decode(history).unwrap());
        let session = Session::new(Config::sandbox(self.original.clone()), draft, history.unwrap_or_default());
        self.page = Page { session: RefCell::new(session), host: TestHost::default() };
        if let Some(run) = &self.run {
            self.page.drive(resume(&self.page.session, SavedRun::decode(run).unwrap())).unwrap();
        }
        self.page.drive(catch_up(&self.page.session)).unwrap();
    }
}

impl Page {
    fn take_step(&self, direction: Direction) {
        self.session.borrow_mut().take_step(direction);
        self.drive(catch_up(&self.session)).unwrap();
    }

    fn card(&self, name: &str, phase: Phase) -> Option<CardId> {
        let board = self.session.borrow().board_source().board();
        board.cards.keys().find(|id| &*id.subject.name == name && id.phase == Some(phase)).cloned()
    }

    fn commit_messages(&self) -> String {
        self.enter("git log --oneline origin/main")
    }

    /// The current run first.
    fn scripts(&self) -> Vec<Script> {
        let session = self.session.borrow();
        [session.script()].into_iter().chain(session.earlier_runs().iter().map(|run| run.script.clone())).collect()
    }

    /// What the run ends with.
    fn last_objects(&self) -> Vec<String> {
        let playback = self.session.borrow().player().playback().clone();
        let world = playback.run.world_at(playback.showing(&playback.app, Millis::MAX).timeline.end);
        world.cluster.objects().map(|object| object.to_string()).collect()
    }
}

#[test]
fn the_cluster_the_commits_and_the_commands_come_back_after_a_reload() {
    let mut browser = Browser::open();
    browser.page.sync_to_end();
    browser.page.type_text(&as_file(&[config_map("other")]));
    browser.page.enter("git commit -am 'Not pushed yet'");
    browser.reload();
    let page = &browser.page;
    assert_eq!(page.session.borrow().terminal().history, ["git commit -am 'Not pushed yet'"]);
    assert!(page.enter("kubectl -n demo get deploy").contains("web"));
    assert!(page.enter("git push").contains("main -> main"));
    assert!(page.commit_messages().contains("Not pushed yet"));
}

#[test]
fn sync_pushes_a_commit_from_the_terminal_with_its_message() {
    let page = Page::sandbox(&shop());
    page.sync_to_end();
    page.type_text(&as_file(&[config_map("other")]));
    page.enter("git commit -am 'My own words'");
    page.sync_to_end();
    let log = page.commit_messages();
    assert_eq!(log.lines().count(), 2, "{log}");
    assert!(log.lines().next().unwrap().contains("My own words"), "{log}");
}

#[test]
fn a_run_that_was_left_outlasts_a_reload() {
    let mut browser = Browser::open();
    browser.page.sync_to_end();
    browser.page.send(Intent::Seek(3 * SECOND));
    browser.page.send(Intent::Act(Action::Terminate { app: "demo".into() }));
    browser.reload();
    let page = &browser.page;
    assert_eq!(page.phase(), Some(OperationPhase::Failed));
    page.send(Intent::OpenEarlierRun(0));
    assert_eq!(page.phase(), Some(OperationPhase::Succeeded));
    page.send(Intent::OpenEarlierRun(0));
    assert_eq!(page.phase(), Some(OperationPhase::Failed));
}

#[test]
fn the_latest_run_does_not_depend_on_where_the_player_stands() {
    let page = Page::sandbox(&shop());
    page.sync_to_end();
    page.sync_to_end();
    let actions = page.session.borrow().latest_run().actions().len();
    page.send(Intent::OpenEpisode(0));
    assert_eq!(page.session.borrow().latest_run().actions().len(), actions);
}

#[test]
fn reset_keeps_the_metrics_and_the_old_run() {
    let page = Page::sandbox(&shop());
    page.send(Intent::Tamper(Action::SetMetric { query: "errors".into(), value: Some(0.4) }));
    page.sync_to_end();
    page.send(Intent::ResetCluster);
    let session = page.session.borrow();
    let actions = session.player().playback().run.actions();
    assert!(matches!(actions, [(_, Action::SetMetric { query, .. })] if query == "errors"));
    assert_eq!(session.earlier_runs().len(), 1);
}

#[test]
fn undo_goes_back_through_every_kind_of_change_and_shows_the_file() {
    let page = Page::sandbox(&shop());
    page.sync_to_end();
    let changes: [&dyn Fn(); 6] = [
        &|| page.send(Intent::Rewrite(page.card("web", Phase::Sync).unwrap(), Change::Wave(3))),
        &|| page.session.borrow_mut().name_file("", "notes").unwrap(),
        &|| page.session.borrow_mut().type_text("notes.yaml", "# mine\n", false),
        &|| page.session.borrow_mut().name_file("notes.yaml", "kept").unwrap(),
        &|| page.session.borrow_mut().delete_open_file(),
        &|| assert_eq!(page.enter("git restore app.yaml"), ""),
    ];
    let mut drafts = vec![page.draft()];
    for change in changes {
        change();
        assert_ne!(Some(&page.draft()), drafts.last());
        drafts.push(page.draft());
    }
    for (expected, file) in drafts.iter().rev().skip(1).zip(["app", "kept", "notes", "notes", "app", "app"]) {
        page.take_step(Direction::Undo);
        assert_eq!(page.draft(), *expected);
        assert_eq!(page.session.borrow().open_file(), format!("{file}.yaml"));
    }
    for expected in &drafts[1..] {
        page.take_step(Direction::Redo);
        assert_eq!(page.draft(), *expected);
    }
}

#[test]
fn reverting_the_first_commit_can_be_undone_after_a_reload() {
    let mut browser = Browser::open();
    browser.page.sync_to_end();
    browser.page.drive(terminal::revert(&browser.page.session, "HEAD")).unwrap();
    assert_ne!(browser.page.draft(), browser.original);
    browser.reload();
    browser.page.take_step(Direction::Undo);
    assert_eq!(browser.page.draft(), browser.original);
}

#[test]
fn the_keys_of_one_word_are_undone_together() {
    let page = Page::sandbox(&shop());
    let before = page.text("app.yaml");
    for (index, typed) in ["#", "# a", "# ab"].iter().enumerate() {
        page.session.borrow_mut().type_text("app.yaml", &format!("{before}{typed}"), index > 0);
    }
    page.take_step(Direction::Undo);
    assert_eq!(page.text("app.yaml"), before);
}

#[test]
fn a_key_in_a_file_with_crlf_changes_only_its_line() {
    let mut draft = Draft::default();
    draft.write("app.yaml", "a: 1\r\nb: 2\nc: 3\r\n");
    draft.write_typed("app.yaml", "a: 1\nb: 2\nc: 34\nd: 5\n");
    assert_eq!(&**draft.files.get("app.yaml").unwrap(), "a: 1\r\nb: 2\nc: 34\r\nd: 5\r\n");
}

#[test]
fn the_app_file_follows_argocd_app_set() {
    let page = Page::sandbox(&shop());
    page.sync_to_end();
    let is_automated = || Switch::POLICY[0].is_on(&page.session.borrow().workspace().own_application().unwrap());
    assert!(!is_automated());
    page.enter("argocd app set demo --sync-policy automated");
    assert!(is_automated(), "{}", page.text(APPLICATION_FILE));
    assert!(!page.session.borrow().has_unpushed());
}

#[test]
fn drift_is_not_blamed_on_a_commit_that_did_not_touch_it() {
    let page = Page::sandbox(&[service("db"), deployment("web", image("nginx:1"))]);
    page.sync_to_end();
    page.type_text(&as_file(&[service("db"), deployment("web", image("nginx:2"))]));
    page.send(Intent::Push);
    page.send(Intent::Seek(Millis::MAX));
    page.enter("kubectl -n demo delete svc db");
    page.send(Intent::Seek(Millis::MAX));
    let story = page.session.borrow().story();
    assert!(story.headline.contains("db") && story.headline.contains("deleted in the cluster"), "{story:?}");
}

#[test]
fn of_two_hooks_with_one_generate_name_each_card_edits_its_own() {
    let hook = |phase| job("", "true").with("metadata", json!({"generateName": "check-"})).hook(phase);
    let page = Page::sandbox(&[hook("PreSync"), config_map("settings"), hook("PostSync")]);
    let board = page.session.borrow().board_source().board();
    let first = board.cards.keys().find(|id| &*id.subject.kind == "Job" && id.phase == Some(Phase::PreSync)).unwrap();
    page.send(Intent::Rewrite(first.clone(), Change::Wave(7)));
    let board = page.session.borrow().board_source().board();
    let moved: Vec<_> = board.cards.values().filter_map(|card| card.slot).filter(|slot| slot.wave == 7).collect();
    assert!(matches!(moved[..], [slot] if slot.phase == Phase::PreSync), "{moved:?}");
}

#[test]
fn an_export_leaves_out_own_manifests_and_names_their_secrets() {
    let secret = object("v1", "Secret", "database").with("stringData.password", "hunter2");
    let page = Page::sandbox(&[secret]);
    page.sync_to_end();
    let files = page.draft().encode();
    let run = page.session.borrow().saved_run().encode();
    let answer = draft(&shop()).encode();
    let progress = Progress::default().encode();
    let all = Backup::of([
        ("draft.import/1", &*files),
        ("draft.playground/yours", &files),
        ("set-aside.draft.playground/shop.1", &files),
        ("sitting.playground/shop", &run),
        ("draft.challenge/first/main", &answer),
        ("progress.first", &progress),
    ]);
    assert!(all.secrets().contains("database"));
    assert!(Backup::of([("sitting.playground/shop", &*run)]).secrets().contains("database"));
    let public = all.without_private_work();
    assert!(!public.encode().contains("hunter2"));
    assert_eq!((public.drafts.len(), public.progress.len()), (1, 1));
}

#[test]
fn a_rescue_download_of_the_first_release_imports() {
    let backup = Backup::read(&draft(&shop()).encode(), "1").unwrap();
    assert_eq!(backup.drafts.get("import/1"), Some(&draft(&shop())));
    assert!(Backup::read("{\"version\":1}", "1").is_err());
}

#[derive(Clone, Debug)]
enum Act {
    Type(String, bool),
    Name(usize, bool),
    DeleteFile,
    Move(i64),
    Step(Direction),
    Send(usize),
    Enter(&'static str),
    Rewind(u64, bool),
    Reload,
}

const COMMANDS: [&str; 9] = [
    "git add . && git commit -m Work",
    "git push",
    "git revert --no-edit HEAD",
    "git reset --hard",
    "argocd app sync demo --async",
    "argocd app set demo --sync-policy automated",
    "kubectl -n demo delete deploy web --wait=false",
    "kubectl -n demo scale deploy web --replicas 2",
    "kubectl -n demo get pods",
];

fn any_act() -> impl Strategy<Value = Act> {
    prop_oneof![
        3 => ("[a-zé ]{0,4}", any::<bool>()).prop_map(|(text, continues)| Act::Type(text, continues)),
        1 => (0..3_usize, any::<bool>()).prop_map(|(number, is_new)| Act::Name(number, is_new)),
        1 => Just(Act::DeleteFile),
        1 => (-2..3_i64).prop_map(Act::Move),
        2 => prop::sample::select(&[Direction::Undo, Direction::Redo][..]).prop_map(Act::Step),
        5 => (0..6_usize).prop_map(Act::Send),
        5 => prop::sample::select(&COMMANDS[..]).prop_map(Act::Enter),
        3 => (0..30_u64, any::<bool>()).prop_map(|(second, is_first)| Act::Rewind(second, is_first)),
        2 => Just(Act::Reload),
    ]
}

fn carry_out(page: &Page, act: &Act) {
    let open = page.session.borrow().open_file().to_owned();
    match act {
        Act::Type(text, continues) if page.draft().files.contains_key(&open) => {
            let typed = format!("{}\n# {text}", page.text(&open));
            page.session.borrow_mut().type_text(&open, &typed, *continues);
        }
        Act::Name(number, is_new) if open != APPLICATION_FILE => {
            let old = if *is_new { "" } else { &open };
            page.session.borrow_mut().name_file(old, &format!("file-{number}")).ok();
        }
        Act::DeleteFile => page.session.borrow_mut().delete_open_file(),
        Act::Move(wave) => {
            if let Some(card) = page.card("web", Phase::Sync) {
                page.send(Intent::Rewrite(card, Change::Wave(*wave)));
            }
        }
        Act::Step(direction) => page.take_step(*direction),
        Act::Send(choice) => page.send(match choice {
            0 => Intent::Push,
            1 => Intent::Act(Action::Terminate { app: "demo".into() }),
            2 => Intent::ResetCluster,
            3 => Intent::OpenEarlierRun(0),
            _ => Intent::Sync,
        }),
        Act::Enter(line) => {
            page.enter(line);
            page.at_console(Input::Interrupt);
        }
        Act::Rewind(second, is_first) => {
            if *is_first {
                page.send(Intent::OpenEpisode(0));
            }
            page.send(Intent::Seek(second * SECOND));
        }
        _ => {}
    }
    page.drive(catch_up(&page.session)).unwrap();
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_sequence_of_edits_commands_rewinds_and_reloads_loses_work(acts in prop::collection::vec(any_act(), 1..25)) {
        let mut browser = Browser::open();
        for act in acts.iter().chain([&Act::Reload]) {
            let scripts = browser.page.scripts();
            if let Act::Reload = act {
                let state = |page: &Page| {
                    let terminal = page.session.borrow().terminal().history.clone();
                    let unpushed = page.session.borrow().terminal().unpushed().clone();
                    (page.draft(), page.scripts(), page.last_objects(), terminal, unpushed)
                };
                let before = state(&browser.page);
                browser.reload();
                let after = state(&browser.page);
prop_assert_eq!(after.0, before.0);prop_assert_eq!(after.1, before.1);prop_assert_eq!(after.2, before.2);prop_assert_eq!(after.3, before.3);prop_assert_eq!(after.4, before.4);
            }
            carry_out(&browser.page, act);
            browser.save();
            for old in &scripts {
                let goes_on_in = |new: &Script| old.parting_from(new).1.is_empty();
                prop_assert!(browser.page.scripts().iter().any(goes_on_in), "{act:?} has lost {old:?}");
            }
        }
        let last = browser.page.draft();
        let mut steps = 0;
        while browser.page.session.borrow().undo_history().can(Direction::Undo) {
            browser.page.take_step(Direction::Undo);
            steps += 1;
        }
        prop_assert_eq!(&browser.page.draft(), &browser.original);
        for _ in 0..steps {
            browser.page.take_step(Direction::Redo);
        }
        prop_assert_eq!(browser.page.draft(), last);
    }
}
