//! Reads the part of SVG that the art uses, and refuses the rest by name.
//!
//! Elements: `g`, `defs`, `use`, `path`, `circle`, `rect` and `text`. Colours are `#rgb`, pens are
//! round, and a transform is one `translate` or `matrix`.

use anyhow::{Context, anyhow, bail};
use kurbo::{Affine, BezPath, Circle, Rect, Shape};
use roxmltree::{Document, Node};

use super::{font::Font, raster::Area};

pub struct Drawing {
    pub size: (usize, usize),
    pub areas: Vec<Area>,
    /// The ids of the top-level groups.
    pub groups: Vec<String>,
}

#[derive(Clone, Copy)]
struct Style {
    transform: Affine,
    fill: Option<u16>,
    stroke: Option<u16>,
    width: f64,
    opacity: f32,
}

impl Drawing {
    pub fn parse(text: &str, font: Option<&Font>) -> anyhow::Result<Self> {
        let document = Document::parse(text)?;
        let root = document.root_element();
        let [0.0, 0.0, width, height] = numbers(root.attribute("viewBox").unwrap_or_default())?[..]
        else {
            bail!("the viewBox must be 0 0 WIDTH HEIGHT");
        };
        let groups = root.children().filter(|node| node.has_tag_name("g"));
        let groups = groups.filter_map(|group| group.attribute("id")).map(str::to_owned).collect();
        let mut drawing = Self { size: (width as usize, height as usize), areas: vec![], groups };
        let transform = Affine::IDENTITY;
        let style = Style { transform, fill: Some(0), stroke: None, width: 1.0, opacity: 1.0 };
        drawing.add(root, style, font)?;
        Ok(drawing)
    }

    fn add(&mut self, node: Node, outer: Style, font: Option<&Font>) -> anyhow::Result<()> {
        let line = || format!("line {}", node.document().text_pos_at(node.range().start).row);
        let style = outer.inside(node).with_context(line)?;
        match node.tag_name().name() {
            "defs" => Ok(()),
            "svg" | "g" => {
                let mut children = node.children().filter(Node::is_element);
                children.try_for_each(|child| self.add(child, style, font))
            }
            "use" => {
                let id = node.attribute("href").and_then(|href| href.strip_prefix('#'));
                // Only what has already ended can be used, so nothing can use itself.
                let earlier = |other: &Node| other.range().end <= node.range().start;
                let mut nodes = node.document().descendants().filter(earlier);
                let used = nodes.find(|other| id.is_some() && other.attribute("id") == id);
                self.add(
                    used.context("href names no earlier element").with_context(line)?,
                    style,
                    font,
                )
            }
            _ => self.add_shape(node, style, font).with_context(line),
        }
    }

    fn add_shape(&mut self, node: Node, style: Style, font: Option<&Font>) -> anyhow::Result<()> {
        let number = |name| node.attribute(name).map_or(Ok(0.0), str::parse::<f64>);
        let corner = (number("x")?, number("y")?);
        let path = match (node.tag_name().name(), font) {
            ("path", _) => BezPath::from_svg(node.attribute("d").unwrap_or_default())?,
            ("circle", _) => {
                Circle::new((number("cx")?, number("cy")?), number("r")?).to_path(0.01)
            }
            ("rect", _) => Rect::from_origin_size(corner, (number("width")?, number("height")?))
                .to_rounded_rect(number("rx")?)
                .to_path(0.01),
            ("text", Some(font)) => {
                let (text, colour) = (node.text().unwrap_or_default(), style.fill.unwrap_or(0));
                self.areas.extend(font.set(
                    text,
                    style.transform * kurbo::Point::from(corner),
                    colour,
                )?);
                return Ok(());
            }
            (other, _) => bail!("<{other}> cannot be drawn"),
        };
        let path = style.transform * path;
        let width = style.width * style.transform.determinant().abs().sqrt();
        let mut fill = style.fill.map(|colour| Area::filled(&path, colour));
        if let Some(fill) = &mut fill {
            fill.round = node.attribute("class") == Some("round");
        }
        let stroke = style.stroke.map(|colour| Area::stroked(&path, width, colour));
        for mut area in fill.into_iter().chain(stroke) {
            area.opacity = style.opacity;
            self.areas.push(area);
        }
        Ok(())
    }
}

impl Style {
    fn inside(mut self, node: Node) -> anyhow::Result<Self> {
        for attribute in node.attributes() {
            let value = attribute.value();
            match attribute.name() {
                "transform" => self.transform *= transform(value)?,
                "fill" => self.fill = paint(value)?,
                "stroke" => self.stroke = paint(value)?,
                "stroke-width" => self.width = value.parse()?,
                "opacity" => self.opacity *= value.parse::<f32>()?,
                "style" => bail!("give fill, stroke and the like as attributes, not as a style"),
                _ => {}
            }
        }
        Ok(self)
    }
}

/// Three hexadecimal digits.
pub fn colour(text: &str) -> anyhow::Result<u16> {
    let digits = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let value = u16::from_str_radix(text, 16).ok().filter(|_| digits);
    value.with_context(|| format!("`{text}` is not a colour of three hexadecimal digits"))
}

fn paint(text: &str) -> anyhow::Result<Option<u16>> {
    (text != "none").then(|| colour(text.trim_start_matches('#'))).transpose()
}

fn numbers(text: &str) -> anyhow::Result<Vec<f64>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_err(|_| anyhow!("`{word}` is not a number"))).collect()
}

fn transform(text: &str) -> anyhow::Result<Affine> {
    let (name, arguments) = text.trim_end_matches(')').split_once('(').unwrap_or_default();
    match (name, &numbers(arguments)?[..]) {
        ("translate", &[x, y]) => Ok(Affine::translate((x, y))),
        ("matrix", &[a, b, c, d, e, f]) => Ok(Affine::new([a, b, c, d, e, f])),
        _ => bail!("`{text}` is neither translate(X Y) nor matrix(A B C D E F)"),
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_line() {
    for (element, cause) in [
        ("<image/>", "line 2: <image> cannot be drawn"),
        ("<rect fill='red'/>", "line 2: `red` is not a colour of three hexadecimal digits"),
        ("<g id='a'><use href='#a'/></g>", "line 2: href names no earlier element"),
    ] {
        let text = format!("<svg viewBox='0 0 8 8'>\n{element}</svg>");
        assert_eq!(format!("{:#}", Drawing::parse(&text, None).err().unwrap()), cause);
    }
}
