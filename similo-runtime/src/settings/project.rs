//! The package that a test or a `locate!` is in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value};

use super::{ENVIRONMENT, Policy};
use crate::site::Site;
use crate::{Error, Result};

#[derive(Debug)]
pub struct Project {
    pub package: PathBuf,
    pub workspace: PathBuf,
    /// `target/similo`.
    pub output: PathBuf,
    /// `[package.metadata.similo]`.
    pub settings: Map<String, Value>,
    pub policy: Policy,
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

    pub fn manifest(&self) -> PathBuf {
        self.package.join("Cargo.toml")
    }

    /// A path as messages show it.
    pub fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.workspace).unwrap_or(path).display().to_string().replace('\\', "/")
    }

    /// Reads the manifests itself, as `cargo metadata` would cost each nextest process a tenth of its time.
    fn read(package: PathBuf) -> Result<Self> {
        let manifest = read_manifest(&package)?;
        let settings = match &manifest["package"]["metadata"]["similo"] {
            Value::Null => Map::new(),
            Value::Object(settings) => settings.clone(),
            _ => return Err(Error::setup("`package.metadata.similo` in Cargo.toml must be a table")),
        };
        let is_root = |folder: &&Path| {
            let excludes = |excluded: &Value| {
                excluded.as_str().is_some_and(|path| package.starts_with(folder.join(path)))
            };
            let workspace =
                read_manifest(folder).map(|mut manifest| manifest["workspace"].take()).unwrap_or_default();
            workspace.is_object()
                && !workspace["exclude"].as_array().is_some_and(|list| list.iter().any(excludes))
        };
        let workspace = ENVIRONMENT
            .insta_workspace
            .clone()
            .unwrap_or_else(|| package.ancestors().find(is_root).unwrap_or(&package).into());
        let policy = Policy::read(&workspace, &ENVIRONMENT)?;
        Ok(Self { output: target_dir(&workspace).join("similo"), package, workspace, settings, policy })
    }
}

fn read_manifest(folder: &Path) -> Result<Value> {
    let path = folder.join("Cargo.toml");
    let problem =
        |cause: &dyn std::fmt::Display| Error::setup(format!("cannot read {}: {cause}", path.display()));
    toml::from_str(&std::fs::read_to_string(&path).map_err(|cause| problem(&cause))?)
        .map_err(|cause| problem(&cause))
}

/// A cargo config file can move the target folder too, so the running program is asked where it is.
fn target_dir(workspace: &Path) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let around_program =
        program.ancestors().find(|folder| folder.join(".rustc_info.json").is_file()).map(Path::to_owned);
    let named = ENVIRONMENT.target_dir.as_ref();
    let absolute = named.filter(|folder| folder.is_absolute()).cloned();
    absolute
        .or(around_program)
        .unwrap_or_else(|| workspace.join(named.map_or(Path::new("target"), |folder| folder)))
}
