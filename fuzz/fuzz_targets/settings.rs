//! Settings that are accepted survive being written.
#![no_main]

use cellmate_engine::chess::Settings;
use cellmate_model::gomoku::Parameters;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(settings) = text.parse::<Settings>() {
        assert_eq!(settings.to_string().parse::<Settings>().unwrap(), settings);
    }
    if let Ok(parameters) = Parameters::default().with(text) {
        assert_eq!(Parameters::default().with(&parameters.to_string()), Ok(parameters));
    }
});
