//! A small Comfy Studio chart, built byte by byte. It also seeds the fuzzer.

/// A Comfy Studio file under construction. Each method appends something and returns its offset.
struct Comfy(Vec<u8>);

impl Comfy {
    fn bytes(&mut self, bytes: &[u8]) -> u64 {
        self.0.extend(bytes);
        (self.0.len() - bytes.len()) as u64
    }

    fn words(&mut self, words: &[u64]) -> u64 {
        self.bytes(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
    }

    fn text(&mut self, text: &str) -> u64 {
        self.bytes(format!("{text}\0").as_bytes())
    }

    fn list(&mut self, entries: &[(&str, u64)]) -> u64 {
        let records: Vec<u64> = entries.iter().flat_map(|&(name, value)| [self.text(name), value, 0, 0]).collect();
        let records = self.words(&records);
        self.words(&[entries.len() as u64, records])
    }

    fn table(&mut self, rows: u64, columns: &[(&str, &[u8])]) -> u64 {
        let record = |&(name, array): &(&str, &[u8])| {
            [self.text(name), array.len() as u64 / rows, array.len() as u64, self.bytes(array), 0, 0]
        };
        let records: Vec<u64> = columns.iter().flat_map(record).collect();
        let records = self.words(&records);
        self.words(&[rows, columns.len() as u64, records])
    }
}

pub fn comfy_chart() -> Vec<u8> {
    let mut file = Comfy([b"CSFM\x01\0\x08\0".as_slice(), &[0; 64]].concat());
    let whole = |numbers: &[i32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let speeds: Vec<u8> = [120.0_f32, 1.0, 240.0].iter().flat_map(|bpm| bpm.to_le_bytes()).collect();
    let ticks = whole(&[48, 144, 192, 198]);
    let times = [("Song Offset", -1.0_f64), ("Movie Offset", 0.25), ("Duration", 9.0)];
    let body = [
        ("Scale", file.words(&[0, 0, 48])),
        ("Time", file.list(&times.map(|(name, seconds)| (name, seconds.to_bits())))),
        (
            "Tempo Map",
            file.table(3, &[("Tick", &whole(&[0, 24, 96])), ("Tempo", &speeds), ("Flags", &whole(&[0, 2, 1]))]),
        ),
        (
            "Targets",
            file.table(
                4,
                &[("Type", &[1, 3, 5, 5]), ("Tick", &ticks), ("Hold", &[1, 0, 0, 0]), ("Chain", &[0, 0, 1, 1])],
            ),
        ),
        ("Difficulty", file.bytes(&[3, 1, 9, 0])),
    ];
    let title = file.text("提灯");
    let top = [("Metadata", file.list(&[("Song Title", title)])), ("Chart", file.list(&body))];
    let top = file.list(&top);
    file.0[64..72].copy_from_slice(&(top - 64).to_le_bytes());
    file.0
}
