//! Reads the player's own pieces.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::{InputError, Place, decode, json, message};
use serde::Deserialize;

use super::charms::lookup::points;
use super::goal::Goal;
use super::query::OwnPiece;
use super::tables::{ITEM_TREES, MAX_SLOTS, Piece, Points, Tables, Unlock};
use crate::gear::OwnIdentity;
use crate::limits;
use crate::names::NameLog;
use crate::request::{Lenient, each_lenient};

/// Adds the player's own piece of this index to the goal.
pub fn add(tables: &Tables, goal: &mut Goal, index: usize, own: &OwnPiece) -> Result<(), InputError> {
    let identity = OwnIdentity::new(tables, own.name.as_deref(), own.base.as_deref(), own.part, index)?;
    let part = identity.part;
    let base = identity.base.map(|id| tables.pieces[part][usize::from(id)]).unwrap_or_default();
    let piece = changed(tables, base, own)?;
    goal.own_names.add(tables, identity)?;
    goal.own_pieces[part].push(piece);
    Ok(())
}

fn changed(tables: &Tables, base: Piece, own: &OwnPiece) -> Result<Piece, InputError> {
    let sum = |what: &str, base: i16, more: i32, least: i16, most: i16| {
        let sum = i16::try_from(more.saturating_add(base.into())).ok().filter(|sum| (least..=most).contains(sum));
        sum.ok_or_else(|| limits::out_of_range(what, least.into(), most.into()))
    };
    // She has it already, however the base is got.
    let mut piece = Piece { unlock: Unlock::default(), region: None, event: false, arena: false, ..base };
    piece.class = own.class.or(base.class);
    piece.defence = sum("defence", base.defence, own.defence, 0, limits::DEFENCE)?;
    piece.first_defence = (base.first_defence + (piece.defence - base.defence)).clamp(0, limits::DEFENCE);
    piece.slots = sum("slots", 0, own.slots.unwrap_or(base.slots).into(), 0, MAX_SLOTS.into())? as u8;
    for (&element, &more) in &own.resistances {
        let resistance = &mut piece.resistances[element as usize];
        *resistance = sum("resistance", (*resistance).into(), more, -limits::POINTS, limits::POINTS)? as i8;
    }
    let mut all = base.points.list().to_vec();
    for (tree, more) in points(tables, &own.skills, None)? {
        let known = all.iter().position(|entry| entry.0 == tree).map_or(0, |at| all.remove(at).1);
        all.push((tree, sum("points", known, more.into(), -limits::POINTS, limits::POINTS)?));
    }
    all.retain(|entry| entry.1 != 0);
    check_count("trees on one piece", all.len(), ITEM_TREES)?;
    piece.points = Points::from_iter(all);
    Ok(piece)
}

/// What becomes of pieces in one file that have the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namesakes {
    Refuse,
    Keep,
}

/// Reads a file of the player's own pieces, and refuses those that a search would refuse.
pub fn read_pieces(tables: &Tables, bytes: &[u8], namesakes: Namesakes) -> Result<Vec<OwnPiece>, InputError> {
    let pieces = parse(bytes)?;
    check_count("pieces of your own", pieces.len(), limits::OWN_PIECES)?;
    let mut goal = Goal::default();
    let mut log = NameLog::default();
    for (index, piece) in pieces.iter().enumerate() {
        if namesakes == Namesakes::Keep {
            goal = Goal::default();
        }
        if let Err(error) = add(tables, &mut goal, index, piece) {
            log.refuse(InputError::at(Place::Entry(index + 1), error));
        }
        if log.is_full() {
            break;
        }
    }
    log.finish().map(|_| pieces)
}

/// The list is bare, or stands in `{"version": 1, "pieces": [...]}`.
fn parse(bytes: &[u8]) -> Result<Vec<OwnPiece>, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(deserialize_with = "each_lenient")]
        pieces: Vec<OwnPiece>,
    }
    check_size("a list of pieces", bytes.len(), limits::FILE_BYTES)?;
    let text = decode(bytes)?;
    if text.trim_start().starts_with('[') {
        return Ok(json::parse::<Vec<Lenient<OwnPiece>>>(&text)?.into_iter().map(|piece| piece.0).collect());
    }
    if !text.trim_start().starts_with('{') {
        return Err(InputError::new(message!(
            "armor_pieces_not_json",
            r#"your own pieces must be a JSON list, such as [{{"name": "Relic Mail", "part": "body", "slots": 3}}]"#
        )));
    }
    Ok(json::parse::<Lenient<Versioned>>(&text)?.0.pieces)
}
