//! The page's program. Its exports are what `static/js/element.js` calls.
#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(target_arch = "wasm32")]
mod allocator;

#[cfg(target_arch = "wasm32")]
mod exports {
    use acklab::say;
    use acklab::scenario::{Action, link};
    use acklab::session::{Command, GuideCommand, Session, Tool};
    use acklab::ui::{App, AppProps, Host, Store};
    use acklab::words::{Catalogue, Language, tag};
    use serde::Serialize;
    use wasm_bindgen::prelude::*;
    use yew::{AppHandle, Renderer};

    #[wasm_bindgen]
    extern "C" {
        /// Tells every lab on the page that the program has stopped.
        #[wasm_bindgen(js_name = reportPanic)]
        fn report_panic(message: &str);
    }

    #[wasm_bindgen]
    pub struct Lab {
        store: Store,
        app: AppHandle<App>,
    }

    fn plain(value: &impl Serialize) -> JsValue {
        value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("it is plain data")
    }

    #[wasm_bindgen]
    impl Lab {
        #[wasm_bindgen(constructor)]
        pub fn new(root: web_sys::Element, host: Host, for_author: bool, is_practice: bool) -> Lab {
            yew::set_custom_panic_hook(Box::new(|panic| report_panic(&panic.to_string())));
            let mut session = Session::default();
            (session.view.for_author, session.view.is_practice) = (for_author, is_practice);
            let store = Store::new(host, session);
            store.follow_page();
            let app = Renderer::<App>::with_root_and_props(root, AppProps { store: store.clone() }).render();
            Lab { store, app }
        }

        pub fn close(self) {
            self.app.destroy();
            self.store.close();
        }

        /// The text in a link. If there is none, the lab says why.
        pub fn decode(&self, link: &str) -> Option<String> {
            self.store.enter_language();
            link::decode(link).map_err(|error| self.store.send(Command::Fail(error))).ok()
        }

        pub fn open(&self, text: String, progress: String) {
            self.store.send_all(vec![Command::Open(text), Command::Guide(GuideCommand::Restore(progress))]);
        }

        pub fn load(&self, text: String) {
            self.store.send(Command::Load(text));
        }

        #[wasm_bindgen(js_name = loadOwn)]
        pub fn load_own(&self, text: String) {
            self.store.send(Command::LoadOwn(text));
        }

        pub fn amend(&self, text: String) {
            self.store.send(Command::Amend(text));
        }

        #[wasm_bindgen(js_name = importDefinitions)]
        pub fn import_definitions(&self, text: String) {
            self.store.send(Command::Import(text));
        }

        pub fn restore(&self, saved: JsValue) {
            self.store.send(match serde_wasm_bindgen::from_value(saved) {
                Ok(saved) => Command::Restore(saved),
                Err(error) => Command::Fail(error.to_string().into()),
            });
        }

        #[wasm_bindgen(js_name = restoreProgress)]
        pub fn restore_progress(&self, state: String) {
            self.store.send(Command::Guide(GuideCommand::Restore(state)));
        }

        #[wasm_bindgen(js_name = restoreAttempts)]
        pub fn restore_attempts(&self, attempts: JsValue) {
            let attempts = serde_wasm_bindgen::from_value(attempts).unwrap_or_default();
            self.store.send(Command::Guide(GuideCommand::RestoreAttempts(attempts)));
        }

        pub fn grade(&self, files: JsValue) {
            self.store.grade(files);
        }

        pub fn fail(&self, message: String) {
            self.store.send(Command::Fail(message.into()));
        }

        /// One of the few sentences that the element's script has to say.
        pub fn say(&self, what: &str, file: &str, detail: &str) -> String {
            self.store.enter_language();
            match what {
                "fetch-failed" => say!(host_fetch_failed, file = file, cause = detail),
                "answered" => say!(host_answered, status = detail),
                _ => say!(host_too_large, file = file, bytes = detail),
            }
        }

        #[wasm_bindgen(js_name = enterLanguage)]
        pub fn enter_language(&self) {
            self.store.enter_language();
        }

        #[wasm_bindgen(js_name = followPage)]
        pub fn follow_page(&self) {
            self.store.follow_page();
        }

        /// The language that a catalogue's file is for. If it is no catalogue, the lab says why.
        #[wasm_bindgen(js_name = checkCatalogue)]
        pub fn check_catalogue(&self, file: &str, text: &str) -> Option<String> {
            let catalogue = tag::of_file(file).and_then(|tag| Catalogue::read(&tag, text));
            catalogue.map(|it| it.tag).map_err(|cause| self.fail(format!("{file}: {cause}"))).ok()
        }

        /// Turns the lab to the language of a catalogue that was dropped on it, and names that file's first mistake.
        pub fn speak(&self, tag: String, file: &str) {
            self.store.send(Command::Speak(tag));
            self.store.settle();
            self.store.enter_language();
            let language = Language::current();
            let mut wrong = language.problems.iter().filter(|problem| !problem.is_doubt);
            if let Some(first) = wrong.next() {
                let (line, id, cause, others) =
                    (first.line.to_string(), &first.id, &first.cause, wrong.count());
                self.fail(say!(
                    language_mistakes,
                    file = file,
                    line = line,
                    id = id,
                    cause = cause,
                    others = others
                ));
            }
        }

        /// Takes the keys of an `[[action]]`, each on its own line.
        pub fn act(&self, pairs: &str) {
            self.store.enter_language();
            self.store.send(Action::from_pairs(pairs).map_or_else(Command::Fail, Command::Add));
        }

        pub fn play(&self) {
            self.store.send(Command::Play);
        }

        pub fn pause(&self) {
            self.store.send(Command::Pause);
        }

        pub fn step(&self) {
            self.store.send(Command::Forward);
        }

        pub fn finish(&self) {
            self.store.send(Command::Finish);
        }

        pub fn reset(&self) {
            self.store.send(Command::Reset);
        }

        pub fn undo(&self) {
            self.store.send(Command::Undo);
        }

        pub fn seek(&self, position: f64) {
            self.store.send(Command::SeekEvent(position as usize));
        }

        pub fn select(&self, message: Option<u32>) {
            self.store.send(Command::Select(message));
        }

        #[wasm_bindgen(js_name = showPanel)]
        pub fn show_panel(&self, name: &str) {
            self.store.send(Command::Show(Tool::from_word(name)));
        }

        #[wasm_bindgen(js_name = closeMenu)]
        pub fn close_menu(&self) {
            self.store.send(Command::Menu(None));
        }

        #[wasm_bindgen(js_name = setVisible)]
        pub fn set_visible(&self, is_visible: bool) {
            self.store.set_visible(is_visible);
        }

        pub fn text(&self) -> String {
            self.store.session().text()
        }

        pub fn encode(&self, text: &str) -> String {
            link::encode(text)
        }

        pub fn saved(&self) -> JsValue {
            plain(&self.store.session().saved())
        }

        pub fn title(&self) -> String {
            self.store.session().scenario().title.clone()
        }

        pub fn settle(&self) {
            self.store.settle();
        }

        pub fn report(&self) -> JsValue {
            let session = self.store.session();
            plain(&session.is_open().then(|| session.recording().report()))
        }

        pub fn position(&self) -> usize {
            self.store.session().position()
        }

        pub fn selected(&self) -> Option<u32> {
            self.store.session().view.selected
        }

        pub fn playing(&self) -> bool {
            self.store.session().view.playing
        }

        pub fn finished(&self) -> bool {
            self.store.session().is_finished()
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
