//! Which module of a crate uses what another defines, seen through any re-exports.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Such as `["ui", "panels", "code"]`. The crate's root is empty.
pub type Path = Vec<String>;

#[derive(Default)]
struct Module {
    /// Those of `use`, and those in the code that start with `crate` or `super`.
    paths: Vec<Path>,
    /// By the name that each `use` binds.
    imported: BTreeMap<String, Path>,
}

/// Takes each module's source. Gives each user and the module that it uses.
pub fn uses(sources: &BTreeMap<Path, String>) -> BTreeSet<(Path, Path)> {
    let read = |(path, source): (&Path, &String)| {
        let mut module = Module::default();
        module.scan(source.parse().unwrap());
        (path.clone(), module)
    };
    let modules: BTreeMap<Path, Module> = sources.iter().map(read).collect();
    let mut uses = BTreeSet::new();
    for (user, module) in &modules {
        let used = module.paths.iter().filter_map(|path| defining_module(&modules, user, path));
        uses.extend(used.filter(|used| used != user).map(|used| (user.clone(), used)));
    }
    uses
}

/// None for what another crate defines.
fn defining_module(modules: &BTreeMap<Path, Module>, user: &Path, path: &[String]) -> Option<Path> {
    let mut here = user.clone();
    for (place, name) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => here.clear(),
            "super" => here.truncate(here.len().saturating_sub(1)),
            "self" => {}
            _ if modules.contains_key(&child) => here = child,
            _ if place == 0 => return None,
            _ => {
                return match modules[&here].imported.get(name) {
                    Some(source) => defining_module(modules, &here, &[source, &path[place + 1..]].concat()),
                    None => Some(here),
                };
            }
        }
    }
    Some(here)
}

fn is_punct(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

impl Module {
    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            at += match token {
                TokenTree::Ident(word) if word == "use" => 1 + self.read_tree(Vec::new(), &tokens[at + 1..], true),
                TokenTree::Ident(word) if (word == "crate" || word == "super") && is_punct(tokens.get(at + 1), ':') => {
                    self.read_tree(Vec::new(), &tokens[at..], false)
                }
                // In a module within the file, `super` is the file itself.
                TokenTree::Ident(word) if word == "mod" => 3,
                TokenTree::Group(group) => {
                    self.scan(group.stream());
                    1
                }
                _ => 1,
            };
        }
    }

    /// Reads `a::b::{c, d as e}`, and gives the number of tokens in it.
    fn read_tree(&mut self, mut path: Path, tokens: &[TokenTree], binds: bool) -> usize {
        let mut at = 0;
        loop {
            match tokens.get(at) {
                Some(TokenTree::Ident(name)) => path.push(name.to_string()),
                Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
                    let list: Vec<TokenTree> = list.stream().into_iter().collect();
                    for entry in list.split(|token| is_punct(Some(token), ',')).filter(|entry| !entry.is_empty()) {
                        self.read_tree(path.clone(), entry, binds);
                    }
                    return at + 1;
                }
                _ => break,
            }
            at += 1;
            if !is_punct(tokens.get(at), ':') {
                break;
            }
            at += 2;
        }
        let name = match tokens.get(at..at + 2) {
            Some([TokenTree::Ident(word), alias]) if word == "as" => Some(alias.to_string()),
            _ => path.iter().rfind(|name| *name != "self").cloned(),
        };
        if let Some(name) = name.filter(|_| binds) {
            self.imported.insert(name, path.clone());
        }
        self.paths.extend((!path.is_empty()).then_some(path));
        at
    }
}
