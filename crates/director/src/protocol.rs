//! The JSON protocol: one event a line in, one reply a line out.

use minmaxer_text::{did_you_mean, quote};
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::error::{ErrorCode, EventError, check_amount};
use crate::{Director, Event, RaidEnd, RaidStart, Reply, Room, limits};

const EVENTS: [&str; 7] = ["equip", "order", "raid_start", "activity", "tick", "raid_end", "status"];
const DEFAULT_ORDER_RAIDS: u32 = 3;
const MOST_FIELDS: usize = 64;

/// The reply to one line of the JSON protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The reply, on one line and with no line end.
    pub json: String,
    /// Whether the event was accepted.
    pub ok: bool,
    /// Whether to save now: the event was `equip`, `order`, `raid_start` or `raid_end`.
    pub save_due: bool,
}

impl Director {
    /// Answers one line of JSON, in UTF-8. A refusal gives `line_number` as its `line`.
    pub fn answer(&mut self, line: &[u8], line_number: u64) -> Answer {
        #[derive(Serialize)]
        struct Accepted<'a> {
            ok: bool,
            #[serde(flatten)]
            reply: Reply<'a>,
        }
        #[derive(Serialize)]
        struct Refused {
            ok: bool,
            line: u64,
            error: EventError,
        }
        match Event::parse(line).and_then(|event| self.apply(&event)) {
            Ok(reply) => {
                let save_due = !matches!(reply, Reply::Activity { .. } | Reply::Tick(_) | Reply::Status(_));
                Answer { json: to_json(&Accepted { ok: true, reply }), ok: true, save_due }
            }
            Err(error) => {
                Answer { json: to_json(&Refused { ok: false, line: line_number, error }), ok: false, save_due: false }
            }
        }
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("replies and saves have only string keys")
}

impl Event {
    /// Reads one line of the JSON protocol, in UTF-8. A field that is `null` counts as left out.
    ///
    /// # Errors
    /// Names the field that is missing, unknown or of the wrong type.
    pub fn parse(line: &[u8]) -> Result<Self, EventError> {
        let mut fields = Fields::parse(line)?;
        let event = match fields.required::<String>("event")?.as_str() {
            "equip" => {
                Self::Equip { kind: fields.required("kind")?, level: fields.required::<Whole>("level")?.0.into() }
            }
            "order" => Self::Order {
                raids: fields.optional::<Whole>("raids")?.map_or(DEFAULT_ORDER_RAIDS, |raids| raids.0),
                stock: fields.optional("stock")?.unwrap_or(0.0),
            },
            "raid_start" => Self::RaidStart(raid_start(&mut fields)?),
            "activity" => {
                Self::Activity { room: fields.optional("room")?, action: fields.required("action")?, t: fields.time()? }
            }
            "tick" => Self::Tick {
                t: fields.time()?,
                room: fields.optional("room")?,
                seen: fields.required("seen")?,
                alarm: fields.required("alarm")?,
                guard_distance: fields.optional("guard_distance")?,
            },
            "raid_end" => Self::RaidEnd(RaidEnd {
                outcome: fields.required("outcome")?,
                alarm: fields.optional("alarm")?.unwrap_or(false),
                carried: fields.optional("carried")?.unwrap_or(0.0),
            }),
            "status" => Self::Status,
            other => {
                let message = format!("there is no event {}{}", quote(other), did_you_mean(other, EVENTS));
                return Err(EventError::new(ErrorCode::UnknownEvent, message));
            }
        };
        fields.finish()?;
        Ok(event)
    }
}

fn raid_start(fields: &mut Fields<'_>) -> Result<RaidStart, EventError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a room with `id` and `pos`")]
    struct RoomFields {
        id: String,
        pos: Vec<f64>,
        patrol: Option<bool>,
    }
    let room = |RoomFields { id, pos, patrol }| match pos.try_into() {
        Ok(pos) => Ok(Room { id, pos, patrol: patrol.unwrap_or(true) }),
        Err(_) => Err(EventError::bad_field(format!("`pos` of room {} must be three numbers", quote(&id)))),
    };
    let location = fields.required("location")?;
    let rooms: Vec<RoomFields> = fields.optional("rooms")?.unwrap_or_default();
    let (guards, links): (Whole, Vec<Vec<String>>) = if rooms.is_empty() {
        (fields.optional("guards")?.unwrap_or(Whole(0)), fields.optional("links")?.unwrap_or_default())
    } else {
        (fields.required("guards")?, fields.required("links")?)
    };
    let link = |ids: Vec<String>| match <[String; 2]>::try_from(ids) {
        Ok(pair) => Ok(pair.into()),
        Err(_) => Err(EventError::bad_field("each of `links` must be two room ids")),
    };
    Ok(RaidStart {
        location,
        guards: guards.0,
        rooms: rooms.into_iter().map(room).collect::<Result<_, _>>()?,
        links: links.into_iter().map(link).collect::<Result<_, _>>()?,
        guard_start: fields.optional("guard_start")?,
    })
}

/// A count. It may be written `2.0`, as engines whose JSON has only floats write it.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(Self(whole))
        } else {
            Err(format!("{number:?} is not a whole number from 0 to {}", u32::MAX))
        }
    }
}

/// An event's fields, each parsed only when it is asked for, so that an error can name it.
struct Fields<'a> {
    unread: Vec<(String, &'a RawValue)>,
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn parse(line: &'a [u8]) -> Result<Self, EventError> {
        let syntax = |message: String| EventError::new(ErrorCode::Syntax, message);
        minmaxer_text::limits::check_size("a line", line.len(), limits::LINE_BYTES)
            .map_err(|error| syntax(error.cause))?;
        let text = std::str::from_utf8(line)
            .map_err(|error| syntax(format!("the line is not UTF-8, from byte {}", error.valid_up_to())))?;
        serde_json::from_str(text.trim_start_matches('\u{FEFF}').trim())
            .map_err(|error| syntax(format!("not a JSON object: {}, at column {}", cause(&error), error.column())))
    }

    fn optional<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>, EventError> {
        self.asked.push(name);
        let Some(at) = self.unread.iter().position(|(key, _)| key == name) else { return Ok(None) };
        serde_json::from_str(self.unread.remove(at).1.get())
            .map_err(|error| EventError::bad_field(format!("`{name}`: {}", cause(&error))))
    }

    fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T, EventError> {
        self.optional(name)?.ok_or_else(|| EventError::bad_field(format!("`{name}` is missing")))
    }

    fn time(&mut self) -> Result<f64, EventError> {
        let t = self.required("t")?;
        check_amount("t", t).map(|()| t)
    }

    fn finish(self) -> Result<(), EventError> {
        match self.unread.first() {
            None => Ok(()),
            Some((key, _)) if self.asked.contains(&key.as_str()) => {
                Err(EventError::bad_field(format!("`{key}` is given twice")))
            }
            Some((key, _)) => {
                let hint = did_you_mean(key, self.asked);
                Err(EventError::bad_field(format!("this event has no field {}{hint}", quote(key))))
            }
        }
    }
}

/// The parser's message without its place, which would count from the start of the field.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    cause.replace("expected f64", "expected a number").chars().take(200).collect()
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs;
        impl<'de> Visitor<'de> for Pairs {
            type Value = Fields<'de>;

            fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str("an event in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
                let mut unread = Vec::new();
                while let Some(pair) = map.next_entry()? {
                    if unread.len() == MOST_FIELDS {
                        return Err(serde::de::Error::custom(format_args!("more than {MOST_FIELDS} fields")));
                    }
                    unread.push(pair);
                }
                Ok(Fields { unread, asked: Vec::with_capacity(8) })
            }
        }
        deserializer.deserialize_map(Pairs)
    }
}
