//! Joins a [`Session`] to its components, its clock and its element.
//!
//! The element's properties must be right as soon as a method returns, so the session is not a Yew reducer, which
//! would change only at the next render.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use serde::Serialize;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::language::{Lookup, look_up};
use super::{Host, slice};
use crate::guide::{Guide, Progress, Score};
use crate::say;
use crate::session::{Command, GivenFile, Session, Shared, Tool};
use crate::sim::MessageId;
use crate::words::Language;

/// One lab. Components get it from their context.
#[derive(Clone)]
pub struct Store(Rc<Inner>);

struct Inner {
    session: RefCell<Session>,
    host: Host,
    language: Cell<Language>,
    /// The tag that was last asked for, whether the scenario named it, and what the page has for it.
    wanted: RefCell<Option<(String, bool, Lookup)>>,
    /// Whether the lab has been drawn. Before that it waits for its catalogue, so that no English flashes by.
    has_spoken: Cell<bool>,
    /// For the next slice of long work, or else the next frame of a playing run.
    timer: Cell<Option<Timeout>>,
    next_slice: Cell<Option<slice::NextTurn>>,
    is_visible: Cell<bool>,
    readers: RefCell<Vec<Weak<Reader>>>,
    told: RefCell<Told>,
    /// The states of panels, for the document with this number.
    kept: RefCell<(u32, Vec<Rc<dyn Any>>)>,
}

type Test = Box<dyn Fn(&Session) -> bool>;

/// A component that reads the session.
struct Reader {
    is_stale: RefCell<Test>,
    redraw: UseForceUpdateHandle,
}

/// What the element's listeners last heard.
#[derive(Default)]
struct Told {
    revision: u32,
    place: Option<(u32, usize, Option<MessageId>, bool, bool)>,
    finished_revision: Option<u32>,
    score: Option<(u32, Score)>,
    work: Work,
}

/// Changes whenever [`Session::saved`] does, and costs less to make.
#[derive(Default, PartialEq)]
struct Work {
    revision: u32,
    replacements: u32,
    draft: Option<String>,
    progress: Option<Progress>,
    attempts: usize,
    panel: (Option<Tool>, Option<Vec<String>>, Option<String>),
}

#[derive(Serialize)]
struct Failure {
    message: String,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Keep {
    /// Whether the run took the place of another, and so deserves an entry in the browser's history.
    replaced: bool,
}

impl PartialEq for Store {
    fn eq(&self, other: &Store) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Keeps `new`, and gives what was kept before if that differs.
fn renew<T: PartialEq>(kept: &mut T, new: T) -> Option<T> {
    (*kept != new).then(|| std::mem::replace(kept, new))
}

fn detail(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("it is plain data")
}

impl Store {
    pub fn new(host: Host, session: Session) -> Store {
        Store(Rc::new(Inner {
            session: RefCell::new(session),
            host,
            language: Cell::default(),
            wanted: RefCell::default(),
            has_spoken: Cell::new(false),
            timer: Cell::new(None),
            next_slice: Cell::new(None),
            is_visible: Cell::new(false),
            readers: RefCell::default(),
            told: RefCell::default(),
            kept: RefCell::default(),
        }))
    }

    /// Whatever is said next is said in this lab's language. Reading or changing the store does this too.
    pub fn enter_language(&self) {
        self.0.language.get().enter();
    }

    pub(super) fn language(&self) -> Language {
        self.0.language.get()
    }

    pub(super) fn awaits_language(&self) -> bool {
        !self.0.has_spoken.get() && matches!(*self.0.wanted.borrow(), Some((_, _, Lookup::Coming)))
    }

    /// Why the lab is not in the language that was asked for. A page's `lang` is only a wish.
    pub(super) fn language_trouble(&self) -> Option<String> {
        match self.0.wanted.borrow().as_ref()? {
            (tag, _, Lookup::Unreadable(cause)) => Some(format!("{tag}.ftl: {cause}")),
            (tag, true, Lookup::None) => Some(say!(language_unknown, language = tag)),
            _ => None,
        }
    }

    /// Call it when the page's `lang` or its catalogues have changed.
    pub fn follow_page(&self) {
        self.0.wanted.take();
        self.choose_language();
        self.work(&slice::start());
    }

    /// True if the language has changed, so that the session has words to make again.
    fn choose_language(&self) -> bool {
        let named = self.session().scenario().view.language.clone();
        let (names_it, tag) = (named.is_some(), named.unwrap_or_else(|| self.0.host.language()));
        if self.0.wanted.borrow().as_ref().is_some_and(|it| (&it.0, it.1) == (&tag, names_it)) {
            return false;
        }
        let lookup = look_up(&self.0.host, &tag, names_it);
        let language = match lookup {
            Lookup::Found(language) => language,
            Lookup::Coming => self.language(),
            Lookup::None | Lookup::Unreadable(_) => Language::english(),
        };
        self.0.wanted.replace(Some((tag, names_it, lookup)));
        let has_changed = self.0.language.replace(language) != language;
        if has_changed {
            self.enter_language();
            self.0.kept.borrow_mut().1.clear();
            self.0.session.borrow_mut().reword();
        }
        has_changed
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.enter_language();
        self.0.session.borrow()
    }

    pub(super) fn host(&self) -> Host {
        self.0.host.clone()
    }

    pub fn send(&self, command: Command) {
        self.send_all(vec![command]);
    }

    /// Nobody hears of one of these before all have been taken.
    pub fn send_all(&self, commands: Vec<Command>) {
        self.enter_language();
        commands.into_iter().for_each(|command| self.0.session.borrow_mut().send(command));
        self.work(&slice::start());
    }

    /// Takes what [`Host::read_all`] gives.
    pub fn grade(&self, files: JsValue) {
        let files: Vec<GivenFile> = serde_wasm_bindgen::from_value(files).unwrap_or_default();
        self.send(Command::Grade(files.into_iter().map(Shared::new).collect()));
    }

    /// A listener that sends this command.
    pub(super) fn sender<E>(&self, command: Command) -> Callback<E> {
        self.callback(move |_| command.clone())
    }

    /// A listener that sends what `command` makes of its event.
    pub(super) fn callback<E>(&self, command: impl Fn(E) -> Command + 'static) -> Callback<E> {
        let store = self.clone();
        Callback::from(move |event| store.send(command(event)))
    }

    /// Carries out all that is waiting, however long it holds the page.
    pub fn settle(&self) {
        if self.session().is_busy() {
            self.work(&|| false);
        }
    }

    /// A run plays only while it can be seen.
    pub fn set_visible(&self, is_visible: bool) {
        self.0.is_visible.set(is_visible);
        self.plan_wake_up();
    }

    /// Lets go of the run, and of the calls to come, which hold this store.
    pub fn close(&self) {
        self.0.timer.take();
        self.0.next_slice.take();
        self.0.session.take();
        self.0.kept.take();
    }

    fn work(&self, is_over: &dyn Fn() -> bool) {
        self.enter_language();
        self.0.session.borrow_mut().work(is_over);
        while self.choose_language() {
            self.0.session.borrow_mut().work(is_over);
        }
        self.0
            .has_spoken
            .set(self.0.has_spoken.get() || (self.session().is_open() && !self.awaits_language()));
        self.plan_wake_up();
        self.0.readers.borrow_mut().retain(|reader| {
            let stale = |reader: &Rc<Reader>| reader.is_stale.borrow()(&self.session());
            reader.upgrade().filter(stale).inspect(|reader| reader.redraw.force_update());
            reader.strong_count() > 0
        });
        self.tell_host();
    }

    fn plan_wake_up(&self) {
        let (session, worker, player) = (self.session(), self.clone(), self.clone());
        let is_playing = !session.is_busy() && self.0.is_visible.get() && !self.awaits_language();
        let frame_ms = session.frame_ms().filter(|_| is_playing);
        self.0.timer.set(frame_ms.map(|ms| Timeout::new(ms, move || player.send(Command::Tick))));
        let work = move || worker.work(&slice::start());
        self.0.next_slice.set(session.is_busy().then(|| slice::NextTurn::new(work)));
    }

    /// A listener may call straight back, so nothing is borrowed while it runs, and each event is found afresh.
    fn tell_host(&self) {
        while let Some((name, detail)) = self.next_event() {
            self.emit(name, &detail);
        }
    }

    pub(super) fn emit(&self, name: &str, detail: &JsValue) {
        self.0.host.emit(name, detail);
    }

    fn next_event(&self) -> Option<(&'static str, JsValue)> {
        self.enter_language();
        let (mut session, told) = (self.0.session.borrow_mut(), &mut *self.0.told.borrow_mut());
        if let Some(error) = session.take_error() {
            return Some(("error", detail(&Failure { message: error.to_string(), line: error.line })));
        }
        if !session.is_open() {
            return None;
        }
        let (revision, view, is_finished) = (session.revision, &session.view, session.is_finished());
        if renew(&mut told.revision, revision).is_some() {
            return Some(("change", JsValue::NULL));
        }
        if renew(
            &mut told.place,
            Some((revision, session.position(), view.selected, view.playing, is_finished)),
        )
        .is_some()
        {
            return Some(("step", JsValue::NULL));
        }
        if renew(&mut told.finished_revision, is_finished.then_some(revision)).is_some() && is_finished {
            return Some(("complete", JsValue::NULL));
        }
        // Saved answers may be among the commands that wait, and must not be overwritten with none.
        if session.has_commands_waiting() {
            return None;
        }
        let score = session.guide.as_ref().map(Guide::score).map(|score| (session.openings, score));
        if let (Some(_), Some((_, score))) = (renew(&mut told.score, score), &told.score) {
            return Some(("progress", detail(score)));
        }
        let work = Work {
            revision,
            replacements: session.replacements,
            draft: session.draft.as_ref().map(|draft| draft.text.clone()),
            progress: session.guide.as_ref().map(|guide| guide.progress.clone()),
            attempts: session.attempts().len(),
            panel: (view.tool, view.differences.clone(), view.sharing.clone()),
        };
        let before = renew(&mut told.work, work)?;
        Some(("keep", detail(&Keep { replaced: before.replacements != session.replacements })))
    }
}

/// Yew draws the components of all the labs from one queue, so each must say whose words it is about to make.
/// The other hooks here call this one. The component is drawn again when the language changes.
#[hook]
pub fn use_language() {
    use_context::<Language>().expect("every component is in a lab").enter();
}

#[hook]
pub fn use_store() -> Store {
    use_language();
    use_context().expect("every component is in a lab")
}

/// For a component that is a struct, and so has no hooks.
pub fn enter_language_of<C: Component>(context: &Context<C>) {
    context.link().context::<Store>(Callback::noop()).inspect(|(store, _)| store.enter_language());
}

#[hook]
pub(super) fn use_reader(store: Store, is_stale: Test) {
    let redraw = use_force_update();
    let reader = use_memo((), |()| {
        let reader = Rc::new(Reader { is_stale: RefCell::new(Box::new(|_| false)), redraw });
        store.0.readers.borrow_mut().push(Rc::downgrade(&reader));
        reader
    });
    *reader.is_stale.borrow_mut() = is_stale;
}

/// Reads a part of the session. The component is drawn again when that part changes, and not otherwise.
#[hook]
pub fn use_select<T, F>(select: F) -> Rc<T>
where
    T: PartialEq + 'static,
    F: Fn(&Session) -> T + 'static,
{
    let store = use_store();
    let value = Rc::new(select(&store.session()));
    let drawn = value.clone();
    use_reader(store, Box::new(move |session| select(session) != *drawn));
    value
}

/// A panel's own state, which outlasts the panel's closing.
pub struct Kept<T> {
    value: Rc<RefCell<T>>,
    redraw: UseForceUpdateHandle,
    language: Language,
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Kept { value: self.value.clone(), redraw: self.redraw.clone(), language: self.language }
    }
}

impl<T: 'static> Kept<T> {
    pub fn get(&self) -> Ref<'_, T> {
        self.value.borrow()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        self.language.enter();
        let result = change(&mut self.value.borrow_mut());
        self.redraw.force_update();
        result
    }

    /// A listener that changes it.
    pub fn callback<E>(&self, change: impl Fn(&mut T, E) + 'static) -> Callback<E> {
        let kept = self.clone();
        Callback::from(move |event| kept.update(|value| change(value, event)))
    }
}

/// The lab's one `T`. It starts afresh when another document is opened, or the language changes.
#[hook]
pub fn use_kept<T>() -> Kept<T>
where
    T: Default + 'static,
{
    let (store, redraw) = (use_store(), use_force_update());
    let openings = *use_select(|session| session.openings);
    let (document, values) = &mut *store.0.kept.borrow_mut();
    if renew(document, openings).is_some() {
        values.clear();
    }
    let value = values.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
        let value = Rc::new(RefCell::new(T::default()));
        values.push(value.clone());
        value
    });
    Kept { value, redraw, language: store.language() }
}
