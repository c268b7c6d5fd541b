//! The description at the top of a test file.

use anyhow::{Context, Result, bail, ensure};

const CONFIG_KEYS: &str = "clc_version_min clc_version_max require_device_extensions device_regex need_image_support \
    build_options program_source_file expect_build_fail";
const TEST_KEYS: &str = "global_offset arg_in arg_out";
const SHARED_KEYS: &str = "name kernel_name dimensions global_size local_size expect_test_fail";

/// The lines of one section, as keys and values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section(Vec<(String, String)>);

impl Section {
    /// All values of a key.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(found, _)| found == key).map(|(_, value)| value.as_str())
    }

    /// The last value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }

    /// A truth value, false if absent.
    pub fn flag(&self, key: &str) -> Result<bool> {
        match self.get(key).map(str::to_lowercase).as_deref() {
            Some("true" | "1") => Ok(true),
            Some("false" | "0") | None => Ok(false),
            Some(other) => bail!("{key} is true or false, not {other:?}"),
        }
    }
}

/// What a test file asks for.
#[derive(Debug, PartialEq)]
pub struct Description {
    /// The requirements and build options.
    pub config: Section,
    /// The subtests, with the defaults of `config` filled in.
    pub tests: Vec<Section>,
}

impl Description {
    /// Parses the part between `/*!` and `!*/`, or all of the text if it has no such part.
    pub fn parse(text: &str) -> Result<Self> {
        let text = match text.split_once("/*!") {
            Some((_, rest)) => rest.split_once("!*/").context("the description has no end")?.0,
            None => text.trim_start_matches('\u{feff}'),
        };
        let (mut sections, mut line): (Vec<Section>, _) = (Vec::new(), String::new());
        for (number, piece) in (1..).zip(text.lines()) {
            let piece = piece.split('#').next().unwrap_or_default().trim();
            line = format!("{line} {}", piece.trim_end_matches('\\'));
            if !piece.ends_with('\\') {
                add_line(&mut sections, std::mem::take(&mut line).trim())
                    .with_context(|| format!("line {number}"))?;
            }
        }
        ensure!(line.trim().is_empty(), "the last line is continued");
        ensure!(!sections.is_empty(), "there is no [config]");
        Ok(Self { config: sections.remove(0), tests: sections })
    }
}

fn add_line(sections: &mut Vec<Section>, line: &str) -> Result<()> {
    let is_among = |keys: &str, key: &str| keys.split(' ').any(|known| known == key);
    match (line, &mut sections[..]) {
        ("", _) => {}
        ("[config]", []) => sections.push(Section::default()),
        ("[test]", [config, ..]) => {
            let defaults =
                config.0.iter().filter(|(key, _)| key != "name" && is_among(SHARED_KEYS, key));
            let test = Section(defaults.cloned().collect());
            sections.push(test);
        }
        (_, []) => bail!("expected [config], not {line:?}"),
        (_, [earlier @ .., section]) => {
            let (key, value) = line
                .split_once(':')
                .with_context(|| format!("expected KEY: VALUE, not {line:?}"))?;
            let (key, own) = (key.trim(), if earlier.is_empty() { CONFIG_KEYS } else { TEST_KEYS });
            ensure!(
                is_among(SHARED_KEYS, key) || is_among(own, key),
                "this section has no key {key:?}"
            );
            section.0.push((key.into(), value.trim().into()));
        }
    }
    Ok(())
}
