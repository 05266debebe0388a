//! Image matching: an element's old picture against each candidate's.

use serde_json::json;
use similo::prelude::*;
use similo_runtime::fingerprint::Rect;

/// Pictures are compared at this many cells a side.
const CELLS: usize = 16;
const TALLEST: u32 = 6000;

/// A whole page in grey, as sums from the top left corner, so that any cell's mean is four lookups.
pub struct Shot {
    width: usize,
    height: usize,
    sums: Vec<u32>,
}

/// An element's picture with its mean taken out and its length made 1.
#[derive(Clone)]
pub struct Thumbnail {
    cells: Vec<f32>,
    rect: Rect,
}

impl Shot {
    pub async fn take(driver: &WebDriver) -> similo::Result<Self> {
        let height: u32 =
            driver.execute("return document.documentElement.scrollHeight", []).await?.convert()?;
        let clip = json!({ "x": 0, "y": 0, "width": 1280, "height": height.clamp(800, TALLEST), "scale": 1 });
        let shot = driver
            .cdp()
            .send_raw(
                "Page.captureScreenshot",
                json!({ "captureBeyondViewport": true, "optimizeForSpeed": true, "clip": clip }),
            )
            .await?;
        let png = base64::Engine::decode(
            &base64::prelude::BASE64_STANDARD,
            shot["data"].as_str().unwrap_or_default(),
        )
        .map_err(std::io::Error::other)?;
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(png)).read_info().map_err(std::io::Error::other)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels).map_err(std::io::Error::other)?;
        let (width, height) = (frame.width as usize, frame.height as usize);
        let mut sums = vec![0; (width + 1) * (height + 1)];
        for (y, row) in pixels.chunks(frame.line_size).enumerate() {
            let mut across = 0;
            for (x, pixel) in row.chunks(frame.color_type.samples()).enumerate() {
                across += (u32::from(pixel[0]) + 2 * u32::from(pixel[1]) + u32::from(pixel[2])) / 4;
                sums[(y + 1) * (width + 1) + x + 1] = sums[y * (width + 1) + x + 1] + across;
            }
        }
        Ok(Self { width, height, sums })
    }

    /// `None` for an element that is off the picture or of one colour.
    pub fn thumbnail(&self, rect: Rect) -> Option<Thumbnail> {
        if rect.x + rect.width > self.width as f32
            || rect.y + rect.height > self.height as f32
            || rect.width < 2.0
            || rect.height < 2.0
        {
            return None;
        }
        let span = |start: f32, length: f32, cell: usize| {
            let edge = |cell: usize| (start + length * cell as f32 / CELLS as f32) as usize;
            (edge(cell), edge(cell + 1).max(edge(cell) + 1))
        };
        let sum = |x: usize, y: usize| i64::from(self.sums[y * (self.width + 1) + x]);
        let grey = |cell: usize| {
            let ((left, right), (top, bottom)) =
                (span(rect.x, rect.width, cell % CELLS), span(rect.y, rect.height, cell / CELLS));
            (sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)) as f32
                / ((right - left) * (bottom - top)) as f32
        };
        let cells: Vec<f32> = (0..CELLS * CELLS).map(grey).collect();
        let mean = cells.iter().sum::<f32>() / cells.len() as f32;
        let length = cells.iter().map(|grey| (grey - mean).powi(2)).sum::<f32>().sqrt();
        (length > 1.0)
            .then(|| Thumbnail { cells: cells.iter().map(|grey| (grey - mean) / length).collect(), rect })
    }
}

impl Thumbnail {
    /// Normalised cross-correlation, so that light on dark matches dark on light, scaled by how alike the sizes are.
    pub fn similarity(&self, other: &Self) -> f32 {
        let ratio = |a: f32, b: f32| a.min(b) / a.max(b);
        let correlation: f32 = self.cells.iter().zip(&other.cells).map(|(a, b)| a * b).sum();
        correlation.abs()
            * (ratio(self.rect.width, other.rect.width) * ratio(self.rect.height, other.rect.height))
                .sqrt()
                .sqrt()
    }
}
