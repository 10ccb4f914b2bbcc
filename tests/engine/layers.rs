//! The folders of the source form layers: their imports follow the order in `lib.rs`, and form no cycle.

use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, UseTree};
use wavepool::collections::{Map, Set};

/// From the crate's root, such as `["cluster", "api"]`.
type ModulePath = Vec<String>;

/// What one file refers to.
#[derive(Default)]
struct Module {
    file: String,
    is_folder: bool,
    /// The modules that it declares, in order.
    children: Vec<String>,
    /// What each name in a top-level `use` stands for, as it is written.
    imports: Map<String, Vec<String>>,
    /// Each path, as it is written.
    paths: Vec<Vec<String>>,
    /// How many inline modules, such as `mod tests { … }`, the visitor is in.
    inline_depth: usize,
}

impl Module {
    fn add_path(&mut self, path: &[String]) {
        let within_file = path.iter().take(self.inline_depth).take_while(|segment| *segment == "super").count();
        self.paths.push(path[within_file..].to_vec());
    }

    /// A macro's input has no syntax tree, so any names joined by `::` count as a path.
    fn scan(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) if colons == 2 => {
                    path.push(name.to_string());
                    colons = 0;
                }
                other => {
                    if path.len() > 1 {
                        self.add_path(&path);
                    }
                    path.clear();
                    colons = 0;
                    match other {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        TokenTree::Group(group) => self.scan(group.stream()),
                        _ => {}
                    }
                }
            }
        }
        if path.len() > 1 {
            self.add_path(&path);
        }
    }
}

/// Each name that a `use` brings in, with its path.
fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(step) => flatten(&step.tree, &with(&step.ident)),
        UseTree::Name(last) if last.ident == "self" => vec![(prefix.last().unwrap().clone(), prefix.to_vec())],
        UseTree::Name(last) => vec![(last.ident.to_string(), with(&last.ident))],
        UseTree::Rename(last) => vec![(last.rename.to_string(), with(&last.ident))],
        UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|item| flatten(item, prefix)).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for (_, path) in flatten(&item.tree, &[]) {
            self.add_path(&path);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.inline_depth += 1;
        visit::visit_item_mod(self, item);
        self.inline_depth -= 1;
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add_path(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    /// `pub(in crate::cluster)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

#[derive(Default)]
struct Source(Vec<(ModulePath, Module)>);

impl Source {
    fn read(root: &Path) -> Self {
        let mut source = Self::default();
        source.add(root, Vec::new());
        source
    }

    fn add(&mut self, root: &Path, path: ModulePath) {
        let stem = if path.is_empty() { "lib".into() } else { path.join("/") };
        let is_folder = root.join(&stem).is_dir();
        let has_mod_file = root.join(&stem).join("mod.rs").exists();
        let file = if has_mod_file { format!("{stem}/mod.rs") } else { format!("{stem}.rs") };
        let syntax = syn::parse_file(&fs::read_to_string(root.join(&file)).unwrap()).expect(&file);
        let mut module = Module { file, is_folder, ..Module::default() };
        module.visit_file(&syntax);
        for item in &syntax.items {
            match item {
                Item::Mod(child) if child.content.is_none() => module.children.push(child.ident.to_string()),
                Item::Use(import) => module.imports.extend(flatten(&import.tree, &[])),
                _ => {}
            }
        }
        for child in &module.children {
            self.add(root, [&path[..], std::slice::from_ref(child)].concat());
        }
        self.0.push((path, module));
    }

    fn module(&self, path: &[String]) -> &Module {
        &self.0.iter().find(|(own, _)| own == path).unwrap().1
    }

    /// The module that defines what a path names, following re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> ModulePath {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let module = self.module(from);
        match (first.as_str(), module.imports.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("self", _) => self.resolve(from, rest),
            ("super", _) => self.resolve(&from[..from.len() - 1], rest),
            _ if module.children.contains(first) => self.resolve(&[from, &path[..1]].concat(), rest),
            (_, Some(import)) if import[0] != *first => self.resolve(from, &[import, rest].concat()),
            _ => from.to_vec(),
        }
    }

    /// For each child of `parent` that uses another child, one pair of files that shows it.
    fn uses_within(&self, parent: &[String]) -> Map<(String, String), String> {
        let child_of = |path: &[String]| path.strip_prefix(parent)?.first().cloned();
        let mut uses = Map::new();
        for (path, module) in &self.0 {
            let Some(user) = child_of(path) else { continue };
            for target in module.paths.iter().map(|written| self.resolve(path, written)) {
                if let Some(used) = child_of(&target).filter(|used| *used != user) {
                    uses.insert((user.clone(), used), format!("{} uses {}", module.file, self.module(&target).file));
                }
            }
        }
        uses
    }

    /// The uses by which a top-level folder reaches one that `lib.rs` declares after it.
    fn uses_out_of_order(&self) -> Vec<String> {
        let position = |name: &String| self.module(&[]).children.iter().position(|child| child == name);
        let uses = self.uses_within(&[]).into_iter();
        uses.filter(|((user, used), _)| position(used) > position(user)).map(|(_, files)| files).collect()
    }

    /// The uses that are part of a cycle among sibling folders. Under `ui`, single files count too.
    fn uses_in_cycles(&self, is_checked: impl Fn(&[String]) -> bool) -> Vec<String> {
        let mut found = Vec::new();
        for (parent, _) in self.0.iter().filter(|(path, module)| !module.children.is_empty() && is_checked(path)) {
            let counts =
                |name: &String| is_ui(parent) || self.module(&[parent, std::slice::from_ref(name)].concat()).is_folder;
            let mut uses = self.uses_within(parent);
            uses.retain(|(user, used), _| counts(user) && counts(used));
            let in_cycles = uses.iter().filter(|((user, used), _)| reaches(&uses, used, user));
            found.extend(in_cycles.map(|(_, files)| files.clone()));
        }
        found
    }
}

fn reaches(uses: &Map<(String, String), String>, start: &str, goal: &str) -> bool {
    let mut seen = Set::new();
    let mut pending = vec![start];
    while let Some(next) = pending.pop() {
        if seen.insert(next) {
            pending.extend(uses.keys().filter(|(user, _)| user == next).map(|(_, used)| used.as_str()));
        }
    }
    seen.contains(&goal)
}

fn is_ui(path: &[String]) -> bool {
    path.first().is_some_and(|name| name == "ui")
}

fn source() -> Source {
    Source::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

#[track_caller]
fn assert_none(uses: &[String], problem: &str) {
    assert!(uses.is_empty(), "{problem} Move what is shared to the lower layer.\n{}", uses.join("\n"));
}

#[test]
fn a_folder_uses_only_those_declared_before_it() {
    assert_none(&source().uses_out_of_order(), "These go against the order in src/lib.rs.");
}

#[test]
fn sibling_folders_form_no_cycle() {
    assert_none(&source().uses_in_cycles(|parent| !is_ui(parent)), "These form a cycle.");
}

#[test]
fn the_modules_of_the_ui_form_no_cycle() {
    assert_none(&source().uses_in_cycles(is_ui), "These form a cycle.");
}

#[test]
fn a_cycle_is_found_through_a_re_export_and_a_macro() {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod low; mod high;"),
        ("low/mod.rs", "mod a; mod b; pub use b::Thing;"),
        ("low/a/mod.rs", "use super::Thing;"),
        ("low/b/mod.rs", "fn f() { view! { <p>{super::a::g()}</p> }; crate::high::h() }"),
        ("high.rs", ""),
    ];
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let source = Source::read(root.path());
    assert_eq!(source.uses_out_of_order(), ["low/b/mod.rs uses high.rs"]);
    assert_eq!(source.uses_in_cycles(|_| true), ["low/a/mod.rs uses low/b/mod.rs", "low/b/mod.rs uses low/a/mod.rs"]);
}
