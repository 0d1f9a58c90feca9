//! The generators as libraries, so that the lock file keeps them in step with the code that they read.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["header", folder] => {
            let config = cbindgen::Config::from_file(format!("{folder}/cbindgen.toml")).map_err(anyhow::Error::msg)?;
            let header = cbindgen::Builder::new().with_config(config).with_src(format!("{folder}/src/lib.rs"));
            header.generate()?.write(std::io::stdout());
            Ok(())
        }
        ["javascript", module, folder] => wasm_bindgen_cli_support::Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .generate(folder),
        _ => bail!("usage: storyhelm-generate header CRATE | javascript MODULE.wasm FOLDER"),
    }
}
