//! A board.toml in the making.

use std::fmt::Display;

use itertools::Itertools;

#[derive(Default)]
pub struct Description {
    /// Each key as `section.key`, with its value in TOML.
    settings: Vec<(String, String)>,
    /// Each pin that is in use as it is written there, with its key or whatever else has it.
    pins: Vec<(String, String)>,
}

/// Text as a TOML value.
pub fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// One value for both axes where they agree.
pub fn per_axis<T: PartialEq + Display>([x, y]: [T; 2]) -> String {
    if x == y { x.to_string() } else { format!("[{x}, {y}]") }
}

impl Description {
    pub fn set(&mut self, key: &str, value: impl Display) {
        self.settings.push((key.into(), value.to_string()));
    }

    pub fn set_pin(&mut self, key: &str, pin: String) {
        self.set(key, &pin);
        self.pins.push((pin, key.into()));
    }

    pub fn set_pins(&mut self, key: &str, pins: Vec<String>) {
        self.set(key, format_args!("[{}]", pins.join(", ")));
        self.pins.extend(pins.into_iter().map(|pin| (pin, key.into())));
    }

    /// Keeps a pin from being given to anything else, without writing it down.
    pub fn reserve(&mut self, pin: String, user: String) {
        self.pins.push((pin, user));
    }

    /// Why these pins cannot be used, if one is in use already or comes twice.
    pub fn clash(&self, pins: &[String]) -> Option<String> {
        let user = |pin: &String| self.pins.iter().find(|(own, _)| own.eq_ignore_ascii_case(pin));
        let taken =
            pins.iter().find_map(user).map(|(pin, key)| format!("Pin {} is taken by {key}.", pin.trim_matches('"')));
        taken.or_else(|| {
            pins.iter().duplicates().next().map(|pin| format!("Pin {} is named twice.", pin.trim_matches('"')))
        })
    }

    pub fn is(&self, key: &str, word: &str) -> bool {
        self.settings.iter().any(|(own, value)| *own == key && value.trim_matches('"') == word)
    }

    /// Whether any key begins so.
    pub fn has(&self, prefix: &str) -> bool {
        self.settings.iter().any(|(key, _)| key.starts_with(prefix))
    }

    /// It turns off the buses that this build does not use, which frees their pins. `None` if nothing is on the Pi.
    pub fn overlay_line(&self) -> Option<String> {
        let buses = [
            ("reed_spi", self.is("reeds.chip", "mcp23s17")),
            ("led_spi", !self.is("leds.chip", "none") && !self.has("controller.pins.leds")),
            ("servo", self.is("magnet.kind", "servo") && !self.has("controller.pins.magnet")),
            ("i2c", self.is("reeds.chip", "mcp23017")),
        ];
        let unused = buses.iter().filter(|(_, is_used)| !is_used).map(|(bus, _)| format!(",{bus}=off")).join("");
        (self.has("pins.") || buses.iter().any(|(_, is_used)| *is_used))
            .then(|| format!("dtoverlay=cyberchess-pi4{unused}"))
    }

    /// What to choose for the firmware, where no file's header tells.
    pub fn processor_advice(&self) -> String {
        match ["atmega328p", "atmega2560"].into_iter().find(|chip| self.is("simulator.chip", chip)) {
            Some(chip) => format!("Choose Atmega AVR, and the {chip} or whichever AVR your board has."),
            None => "Choose the processor and the bootloader offset that your board's file in Klipper's config folder gives at its top.".into(),
        }
    }

    /// Those of Klipper's optional features that the controller needs, as "make menuconfig" words them.
    pub fn firmware_features(&self) -> Vec<&'static str> {
        let has_analog_pin =
            self.is("simulator.chip", "atmega328p") && self.pins.iter().any(|(pin, _)| pin.contains("PE"));
        let features = [
            ("micro-controller based ADC", self.has("reeds.analog") || has_analog_pin),
            ("Trinamic stepper motor driver UART", self.has("drivers.chip")),
            ("'neopixel' type LED control", self.has("controller.pins.leds")),
        ];
        features.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature)).collect()
    }

    pub fn text(&self) -> String {
        let settings =
            self.settings.iter().filter_map(|(key, value)| Some((key.rsplit_once('.')?, value))).collect_vec();
        let mut text =
            "# One build of CyberChess. The sample board.toml explains every key, and has many more.\n".to_owned();
        for section in settings.iter().map(|((section, _), _)| section).unique() {
            let own = settings.iter().filter(|((own, _), _)| own == section);
            text += &format!("\n[{section}]\n{}\n", own.map(|((_, key), value)| format!("{key} = {value}")).join("\n"));
        }
        text
    }
}
