//! Line plots as SVG.
//!
//! ```
//! use cellmate_formats::svg::{self, Plot, Series};
//!
//! let series = vec![Series { name: "best".into(), points: vec![(0.0, 1.5), (1.0, 4.0)] }];
//! let plot = Plot { title: "Tom & Jerry".into(), series, ..Plot::default() };
//! assert!(svg::render(&[plot]).contains("Tom &amp; Jerry"));
//! ```

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 25.0;
const TOP: f64 = 55.0;
const BOTTOM: f64 = HEIGHT - 50.0;
const COLOURS: [&str; 6] = ["#1b64b0", "#c8501e", "#2a8548", "#8447a8", "#a07c00", "#555555"];

/// One line of a plot. Points that are not finite are left out.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Shown in the legend when the plot has several lines.
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// The least and greatest height, to which points are clamped. `None` fits the points.
    pub y_range: Option<(f64, f64)>,
    pub series: Vec<Series>,
}

/// Text that stays text inside an XML element or attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&apos;",
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    escaped
}

/// A picture of the plots, one below another.
pub fn render(plots: &[Plot]) -> String {
    let height = HEIGHT * plots.len().max(1) as f64;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (index, plot) in plots.iter().enumerate() {
        let top = HEIGHT * index as f64;
        svg += &format!("<g transform=\"translate(0 {top})\">\n{}</g>\n", plot.draw());
    }
    svg + "</svg>\n"
}

impl Series {
    fn finite_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite())
    }
}

impl Plot {
    fn draw(&self) -> String {
        let points = || self.series.iter().flat_map(Series::finite_points);
        let across = Axis::fit(points().map(|(x, _)| x), LEFT, RIGHT);
        let up = match self.y_range {
            Some((low, high)) => Axis::fit([low, high].into_iter(), BOTTOM, TOP),
            None => Axis::fit(points().map(|(_, y)| y), BOTTOM, TOP),
        };
        let mut svg =
            label(LEFT, 24.0, "font-size=\"16\"", &self.title) + &self.draw_axes(&across, &up);
        for (index, (series, colour)) in self.series.iter().zip(COLOURS.iter().cycle()).enumerate()
        {
            let mut path: Vec<String> = series
                .finite_points()
                .map(|(x, y)| format!("{:.1},{:.1}", across.place(x), up.place(y)))
                .collect();
            // With its round cap, a line of no length shows as a dot.
            if path.len() == 1 {
                path.extend_from_within(..);
            }
            svg += &format!(
                "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" \
                 stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"{}\"/>\n",
                path.join(" ")
            );
            if self.series.len() > 1 {
                let x = LEFT + (RIGHT - LEFT) * index as f64 / self.series.len() as f64;
                svg += &label(x, TOP - 10.0, &format!("fill=\"{colour}\""), &series.name);
            }
        }
        svg
    }

    fn draw_axes(&self, across: &Axis, up: &Axis) -> String {
        let centred = "text-anchor=\"middle\"";
        let rule = |path: String, value: f64| {
            let colour = if value == 0.0 { "#777777" } else { "#dddddd" };
            format!("<path d=\"{path}\" stroke=\"{colour}\"/>\n")
        };
        let mut svg = label((LEFT + RIGHT) / 2.0, HEIGHT - 12.0, centred, &self.x_label);
        let turned = format!("{centred} transform=\"rotate(-90)\"");
        svg += &label(-(TOP + BOTTOM) / 2.0, 18.0, &turned, &self.y_label);
        for (value, text) in across.ticks() {
            let x = across.place(value);
            svg += &rule(format!("M{x:.1} {TOP}V{BOTTOM}"), value);
            svg += &label(x, BOTTOM + 17.0, centred, &text);
        }
        for (value, text) in up.ticks() {
            let y = up.place(value);
            svg += &rule(format!("M{LEFT} {y:.1}H{RIGHT}"), value);
            svg += &label(LEFT - 7.0, y + 4.0, "text-anchor=\"end\"", &text);
        }
        svg
    }
}

fn label(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(text))
}

/// Maps values from `low` to `high` onto the picture from `start` to `end`.
struct Axis {
    low: f64,
    high: f64,
    start: f64,
    end: f64,
}

impl Axis {
    fn fit(values: impl Iterator<Item = f64>, start: f64, end: f64) -> Self {
        let spans = values.map(|value| (value, value));
        let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let margin = if high > low { 0.0 } else { 1.0 };
        Self { low: low - margin, high: high + margin, start, end }
    }

    fn place(&self, value: f64) -> f64 {
        let fraction = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.start + (self.end - self.start) * fraction
    }

    /// Up to nine round values, each with its text.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let least = (self.high - self.low) / 8.0;
        let decade = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * decade);
        let step = steps.into_iter().find(|step| *step >= least).unwrap_or(10.0 * decade);
        let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
        let first = (self.low / step).ceil();
        (0..9)
            .map(move |index| (first + f64::from(index)) * step)
            .take_while(move |value| *value <= self.high + step / 1e6)
            .map(move |value| (value, format!("{value:.decimals$}")))
    }
}
