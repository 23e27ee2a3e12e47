//! The two ways to have the table.

use std::path::Path;

use super::{Browser, Server, skip};

pub enum Target {
    Served(Box<Server>),
    /// The `file://` address of the one-file page.
    Page(String),
}

impl Target {
    pub fn served() -> Self {
        Self::Served(Box::new(Server::start()))
    }

    /// `None`, having said that the test is skipped, unless `OVERBOARD_PAGE` gives its address.
    pub fn page() -> Option<Self> {
        let address = std::env::var("OVERBOARD_PAGE").ok().filter(|address| !address.is_empty());
        address
            .map(Self::Page)
            .or_else(|| skip("run scripts/build-page, and set OVERBOARD_PAGE to its file:// address"))
    }

    /// Runs a test in a fresh browser at the first page, if there is a browser. No script may fail meanwhile.
    pub fn try_out(&self, test: impl FnOnce(&Browser, &Self)) {
        let Some(browser) = Browser::start() else { return };
        browser.go(&self.url("/"));
        test(&browser, self);
        assert_eq!(browser.script_errors(), [""; 0]);
    }

    /// Where the one-file page is on the disk. The site is built beside it.
    pub fn file(&self) -> &Path {
        let Self::Page(address) = self else { panic!("a server has no file") };
        Path::new(address.strip_prefix("file://").expect("a file's address"))
    }

    /// The address of a path such as "/party".
    pub fn url(&self, path: &str) -> String {
        match self {
            Self::Served(server) => format!("{}{path}", server.base),
            Self::Page(address) => format!("{address}#{path}"),
        }
    }
}
