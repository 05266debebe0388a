//! The package that a test or a `locate!` is in.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value};

use super::target_dir::target_dir;
use super::{ENVIRONMENT, Policy};
use crate::site::Site;
use crate::{Error, Result};

#[derive(Debug)]
pub struct Project {
    pub package: PathBuf,
    pub workspace: PathBuf,
    /// `target/similo`.
    pub output: PathBuf,
    /// The workspace's, then the package's.
    pub settings: [ManifestSettings; 2],
    pub policy: Policy,
    /// Whether a plain command at the root of the workspace may leave this package out.
    is_beside_others: bool,
}

/// `[workspace.metadata.similo]` or `[package.metadata.similo]`.
#[derive(Debug)]
pub struct ManifestSettings {
    pub folder: PathBuf,
    pub table: &'static str,
    pub values: Map<String, Value>,
}

impl Project {
    pub fn of(site: &Site) -> Result<Arc<Self>> {
        static PROJECTS: Mutex<BTreeMap<&str, Arc<Project>>> = Mutex::new(BTreeMap::new());
        let mut projects = PROJECTS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(project) = projects.get(site.manifest_dir) {
            return Ok(project.clone());
        }
        let moved = ENVIRONMENT.package.as_ref().filter(|(name, _)| name == site.package);
        let project =
            Arc::new(Self::read(moved.map_or(site.manifest_dir.into(), |(_, folder)| folder.clone()))?);
        projects.insert(site.manifest_dir, project.clone());
        Ok(project)
    }

    /// cargo-insta searches packages only.
    pub fn is_searched_by_insta(&self, path: &Path) -> bool {
        let path = without_dots(path);
        let is_package =
            |folder: &Path| read_manifest(folder).is_ok_and(|manifest| manifest["package"].is_object());
        path.starts_with(&self.package)
            || path.ancestors().take_while(|folder| folder.starts_with(&self.workspace)).any(is_package)
    }

    /// A path as messages show it.
    pub fn relative(&self, path: &Path) -> String {
        let path = without_dots(path);
        path.strip_prefix(&self.workspace).unwrap_or(&path).display().to_string().replace('\\', "/")
    }

    /// A command of cargo or cargo-insta, made to reach this package from anywhere in the workspace.
    pub fn command(&self, plain: &str) -> String {
        format!("{plain}{}", if self.is_beside_others { " --workspace" } else { "" })
    }

    /// Reads the manifests itself, as `cargo metadata` would cost each nextest process a tenth of its time.
    fn read(package: PathBuf) -> Result<Self> {
        let manifest = read_manifest(&package)?;
        let (root, root_manifest) = find_root(&package, &manifest).unwrap_or((package.clone(), Value::Null));
        let settings = [
            ManifestSettings::read(&root, "workspace", &root_manifest)?,
            ManifestSettings::read(&package, "package", &manifest)?,
        ];
        let is_beside_others = root != package || !root_manifest["workspace"]["default-members"].is_null();
        let program = std::env::current_exe().unwrap_or_default();
        let output = target_dir(&package, &root, &program, &ENVIRONMENT).join("similo");
        let workspace = ENVIRONMENT.insta_workspace.clone().unwrap_or(root);
        let policy = Policy::read(&workspace, &ENVIRONMENT)?;
        Ok(Self { output, package, workspace, settings, policy, is_beside_others })
    }
}

impl ManifestSettings {
    fn read(folder: &Path, table: &'static str, manifest: &Value) -> Result<Self> {
        let values = match &manifest[table]["metadata"]["similo"] {
            Value::Null => Map::new(),
            Value::Object(values) => values.clone(),
            _ => {
                return Err(Error::setup(format!("`{table}.metadata.similo` in Cargo.toml must be a table")));
            }
        };
        Ok(Self { folder: folder.into(), table, values })
    }
}

/// The folder and manifest of the workspace that the package belongs to.
fn find_root(package: &Path, manifest: &Value) -> Option<(PathBuf, Value)> {
    if let Some(named) = manifest["package"]["workspace"].as_str() {
        let folder = without_dots(&package.join(named));
        return read_manifest(&folder).ok().map(|root| (folder, root));
    }
    package.ancestors().find_map(|folder| {
        let root = if folder == package { manifest.clone() } else { read_manifest(folder).ok()? };
        let excludes =
            |path: &Value| path.as_str().is_some_and(|path| package.starts_with(folder.join(path)));
        let is_excluded =
            root["workspace"]["exclude"].as_array().is_some_and(|list| list.iter().any(excludes));
        (root["workspace"].is_object() && !is_excluded).then(|| (folder.into(), root))
    })
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    path.components()
        .for_each(|part| if part == Component::ParentDir { _ = plain.pop() } else { plain.push(part) });
    plain
}

fn read_manifest(folder: &Path) -> Result<Value> {
    let path = folder.join("Cargo.toml");
    let problem =
        |cause: &dyn std::fmt::Display| Error::setup(format!("cannot read {}: {cause}", path.display()));
    toml::from_str(&std::fs::read_to_string(&path).map_err(|cause| problem(&cause))?)
        .map_err(|cause| problem(&cause))
}
