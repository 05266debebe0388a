//! Where cargo's `target` folder is.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Environment;

/// The running program lies in the build folder. That is the target folder, however it was chosen,
/// unless `build.build-dir` is set.
pub fn target_dir(package: &Path, workspace: &Path, program: &Path, environment: &Environment) -> PathBuf {
    let named = environment.target_dir.as_ref();
    if let Some(folder) = named.filter(|folder| folder.is_absolute()) {
        return folder.clone();
    }
    let configs = configs(package, environment);
    let configured =
        |key: &str| configs.iter().find_map(|(base, config)| Some(base.join(config["build"][key].as_str()?)));
    let builds_elsewhere = environment.has_build_dir || configured("build-dir").is_some();
    let build_dir = program.ancestors().find(|folder| folder.join(".rustc_info.json").is_file());
    (build_dir.filter(|_| !builds_elsewhere).map(Path::to_owned))
        .or_else(|| named.map(|folder| workspace.join(folder)))
        .or_else(|| configured("target-dir"))
        .unwrap_or_else(|| workspace.join("target"))
}

/// Cargo's config files in falling order of rank, each with the folder that its paths start from.
fn configs(package: &Path, environment: &Environment) -> Vec<(PathBuf, Value)> {
    let folders =
        package.ancestors().map(|folder| folder.join(".cargo")).chain(environment.cargo_home.clone());
    let read = |folder: PathBuf| {
        let text = ["config", "config.toml"]
            .iter()
            .find_map(|name| std::fs::read_to_string(folder.join(name)).ok())?;
        Some((folder.parent()?.to_owned(), toml::from_str(&text).ok()?))
    };
    folders.filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn it_is_where_the_program_is_unless_cargo_builds_elsewhere() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        ["built", ".cargo"].iter().for_each(|folder| fs::create_dir(root.join(folder)).unwrap());
        fs::write(root.join("built/.rustc_info.json"), "").unwrap();
        let found = |config: &str, environment: Environment| {
            fs::write(root.join(".cargo/config.toml"), config).unwrap();
            target_dir(&root.join("web"), root, &root.join("built/debug/deps/suite"), &environment)
        };
        let elsewhere = || Environment { has_build_dir: true, ..Default::default() };
        assert_eq!(found("", Environment::default()), root.join("built"));
        assert_eq!(found("", elsewhere()), root.join("target"));
        assert_eq!(found("build.build-dir = 'built'", Environment::default()), root.join("target"));
        assert_eq!(found("build.target-dir = 'out'", elsewhere()), root.join("out"));
        let named = Environment { target_dir: Some("named".into()), ..elsewhere() };
        assert_eq!(found("build.target-dir = 'out'", named), root.join("named"));
    }
}
