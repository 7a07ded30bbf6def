//! How a scenario is shown. Nothing here changes a run.

use super::record::{Shape, choice, field, record};
use crate::words::ids;

choice! {
    pub enum Theme {
        Host = "host", theme_host;
        Light = "light", theme_light;
        Dark = "dark", theme_dark;
    }
}

choice! {
    /// A part of the lab that an author can leave out.
    pub enum Panel {
        Settings = "settings", panel_settings;
        Services = "services", panel_services;
        Folders = "folders", panel_folders;
        Ledger = "ledger", panel_ledger;
        Actions = "actions", panel_actions;
        Route = "route", panel_route;
        Finder = "finder", panel_finder;
        Compare = "compare", panel_compare;
        Code = "code", panel_code;
        Text = "text", panel_text;
        Share = "share", panel_share;
    }
}

choice! {
    /// A kind of participant, which has a figure on the stage and a lifeline.
    pub enum Lane {
        Publisher = "publisher", lane_publisher;
        Broker = "broker", lane_broker;
        Consumer = "consumer", lane_consumer;
        Database = "database", lane_database;
    }
}

choice! {
    pub enum Chart {
        Confirms = "confirms", chart_confirms;
        Window = "window", chart_window;
        Acks = "acks", chart_acks;
        Storm = "storm", chart_storm;
    }
}

choice! {
    /// What the finder tries to break.
    pub enum Promise {
        AllDone = "all-done", promise_all_done;
        NoLoss = "no-loss", promise_no_loss;
        NoDuplicates = "no-duplicates", promise_no_duplicates;
        NoStuck = "no-stuck", promise_no_stuck;
        InOrder = "in-order", promise_in_order;
    }
}

/// What a file means by no name, in the order of [`Lane`].
const USUAL_NAMES: [&str; 4] = ["Publisher", "Broker", "Consumer", "Database"];

record! {
    /// What the participants and messages are called.
    pub struct Names {
        publisher: String = USUAL_NAMES[0].into() => field("publisher", ids::key_names_publisher, Shape::Text),
        broker: String = USUAL_NAMES[1].into() => field("broker", ids::key_names_broker, Shape::Text),
        consumer: String = USUAL_NAMES[2].into() => field("consumer", ids::key_names_consumer, Shape::Text),
        database: String = USUAL_NAMES[3].into() => field("database", ids::key_names_database, Shape::Text),
        messages: Vec<String> = Vec::new() => field("messages", ids::key_names_messages, Shape::List),
    }
}

impl Names {
    /// The author's name for a participant, if there is one.
    pub fn given(&self, lane: Lane) -> Option<&str> {
        let name = [&self.publisher, &self.broker, &self.consumer, &self.database][lane as usize];
        Some(name.as_str()).filter(|name| *name != USUAL_NAMES[lane as usize])
    }

    /// As a heading: the author's name, or else the language's.
    pub fn title(&self, lane: Lane) -> &str {
        self.given(lane).unwrap_or_else(|| lane.label())
    }

    pub fn message(&self, id: u32) -> String {
        let named = (id as usize).checked_sub(1).and_then(|index| self.messages.get(index));
        named.cloned().unwrap_or_else(|| format!("m{id}"))
    }

    /// The number on a message's letter, which also picks its colour: the last one in its name, or else its own.
    pub fn number(&self, id: u32) -> u32 {
        let named = self.messages.get(id as usize - 1).into_iter();
        let mut runs = named.flat_map(|name| name.rsplit(|it: char| !it.is_ascii_digit()));
        runs.find_map(|digits| digits.parse::<u16>().ok()).map_or(id, u32::from)
    }

    /// As in "m3" or "m3–m40".
    pub fn span(&self, first: u32, last: u32) -> String {
        if first == last {
            self.message(first)
        } else {
            format!("{}–{}", self.message(first), self.message(last))
        }
    }
}

record! {
    /// Which parts of the lab appear, and how it starts.
    pub struct View {
        controls: Option<Vec<String>> = None => field("controls", ids::key_view_controls, Shape::List),
        faults: Option<Vec<String>> = None => field("faults", ids::key_view_faults, Shape::List),
        panels: Option<Vec<String>> = None => field("panels", ids::key_view_panels, Shape::List),
        lanes: Option<Vec<String>> = None => field("lanes", ids::key_view_lanes, Shape::List),
        diagram: bool = true => field("diagram", ids::key_view_diagram, Shape::Flag),
        autoplay: bool = true => field("autoplay", ids::key_view_autoplay, Shape::Flag),
        theme: Theme = Theme::Host => field("theme", ids::key_view_theme, Theme::SHAPE),
        language: Option<String> = None => field("language", ids::key_view_language, Shape::Text),
        fold: bool = true => field("fold", ids::key_view_fold, Shape::Flag),
        quiz: bool = false => field("quiz", ids::key_view_quiz, Shape::Flag),
        present: bool = true => field("present", ids::key_view_present, Shape::Flag),
        hand_in: bool = true => field("hand-in", ids::key_view_hand_in, Shape::Flag),
        student_copy: bool = false => field("student-copy", ids::key_view_student_copy, Shape::Flag),
        chart: Option<Chart> = None => field("chart", ids::key_view_chart, Chart::SHAPE),
        compare: Option<Vec<String>> = None => field("compare", ids::key_view_compare, Shape::List),
    }
}

impl View {
    pub fn has_lane(&self, lane: Lane) -> bool {
        allows(&self.lanes, lane.word())
    }

    pub fn shows(&self, panel: Panel) -> bool {
        allows(&self.panels, panel.word())
    }
}

record! {
    /// What the finder looks for.
    pub struct Check {
        promises: Option<Vec<String>> = None => field("promises", ids::key_check_promises, Shape::List),
        faults: Option<Vec<String>> = None => field("faults", ids::key_check_faults, Shape::List),
        accept: Vec<String> = Vec::new() => field("accept", ids::key_check_accept, Shape::List),
    }
}

/// Whether a list that means "all" when omitted has this word.
pub fn allows(list: &Option<Vec<String>>, word: &str) -> bool {
    list.as_ref().is_none_or(|list| list.iter().any(|item| item == word))
}
