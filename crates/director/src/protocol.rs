//! The JSON protocol: one event a line in, one reply a line out.

use minmaxer_text::{did_you_mean, json, quote};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::decision::Reply;
use crate::director::Director;
use crate::error::{ErrorCode, EventError, check_amount};
use crate::event::{AttemptEnd, RaidEnd, RaidStart, Room};
use crate::limits;
use crate::line::Event;

const EVENTS: [&str; 9] = ["equip", "order", "raid_start", "activity", "tick", "supply", "raid_end", "mode", "status"];
const DEFAULT_ORDER_RAIDS: u32 = 3;

/// The reply to one line of the JSON protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The reply, on one line and with no line end.
    pub json: String,
    /// Whether the event was accepted.
    pub ok: bool,
    /// Whether to save now: the event was `equip`, `order`, `raid_start`, `raid_end` or `mode`.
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
                let save_due = reply.is_save_due();
                Answer { json: to_json(&Accepted { ok: true, reply }), ok: true, save_due }
            }
            Err(error) => {
                Answer { json: to_json(&Refused { ok: false, line: line_number, error }), ok: false, save_due: false }
            }
        }
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("replies have only string keys")
}

impl Event {
    /// Reads one line of the JSON protocol, in UTF-8. A field that is `null` counts as left out.
    ///
    /// # Errors
    /// Names the field that is missing, unknown or of the wrong type.
    pub fn parse(line: &[u8]) -> Result<Self, EventError> {
        let mut fields = Fields::parse(line)?;
        let event = match fields.required::<String>("event")?.as_str() {
            "equip" => Self::Equip { kind: fields.required("kind")?, level: fields.required("level")? },
            "order" => Self::Order {
                raids: fields.optional("raids")?.unwrap_or(DEFAULT_ORDER_RAIDS),
                stock: fields.optional("stock")?.unwrap_or(0.0),
            },
            "raid_start" => Self::RaidStart(raid_start(&mut fields)?),
            "activity" => {
                Self::Activity { room: fields.optional("room")?, action: fields.required("action")?, t: fields.time()? }
            }
            "tick" => Self::Tick {
                t: fields.time()?,
                room: fields.optional("room")?,
                seen: fields.optional("seen")?.unwrap_or(false),
                alarm: fields.optional("alarm")?.unwrap_or(false),
                guard_distance: fields.optional("guard_distance")?,
                have: fields.optional("have")?.unwrap_or_default(),
                threats: fields.optional("threats")?,
                player: fields.player()?,
            },
            "supply" => Self::Supply {
                t: fields.time()?,
                offers: fields.required("offers")?,
                have: fields.optional("have")?.unwrap_or_default(),
                player: fields.player()?,
            },
            "raid_end" => Self::RaidEnd(AttemptEnd {
                raid: RaidEnd {
                    outcome: fields.required("outcome")?,
                    alarm: fields.optional("alarm")?.unwrap_or(false),
                    carried: fields.optional("carried")?.unwrap_or(0.0),
                },
                have: fields.optional("have")?.unwrap_or_default(),
                progress: fields.optional("progress")?,
            }),
            "mode" => Self::Mode { name: fields.required("name")? },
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
        id: Value,
        pos: Value,
        patrol: Option<bool>,
    }
    let room = |RoomFields { id, pos, patrol }| {
        let Value::String(id) = id else {
            return Err(EventError::bad_field("the `id` of each of `rooms` must be a name in quotes"));
        };
        match <[f64; 3]>::deserialize(pos) {
            Ok(pos) => Ok(Room { id, pos, patrol: patrol.unwrap_or(true) }),
            Err(_) => {
                Err(EventError::bad_field(format!("`pos` of room {} must be three numbers, [x, y, z]", quote(&id))))
            }
        }
    };
    let location = fields.required("location")?;
    let rooms: Vec<RoomFields> = fields.optional("rooms")?.unwrap_or_default();
    let (guards, links): (u32, Vec<Vec<String>>) = if rooms.is_empty() {
        (fields.optional("guards")?.unwrap_or(0), fields.optional("links")?.unwrap_or_default())
    } else {
        (fields.required("guards")?, fields.required("links")?)
    };
    let link = |ids: Vec<String>| match <[String; 2]>::try_from(ids) {
        Ok(pair) => Ok(pair.into()),
        Err(_) => Err(EventError::bad_field("each of `links` must be two room ids")),
    };
    Ok(RaidStart {
        location,
        guards,
        rooms: rooms.into_iter().map(room).collect::<Result<_, _>>()?,
        links: links.into_iter().map(link).collect::<Result<_, _>>()?,
        guard_start: fields.optional("guard_start")?,
    })
}

/// An event's fields, each parsed only when it is asked for, so that an error can name it.
#[derive(Deserialize)]
#[serde(transparent)]
struct Fields<'a> {
    #[serde(borrow, deserialize_with = "tuple_vec_map::deserialize")]
    unread: Vec<(String, &'a RawValue)>,
    #[serde(skip)]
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
        let Some(value) = self.take(name) else { return Ok(None) };
        json::parse(value.get()).map_err(|error| EventError::bad_field(format!("`{name}`: {}", error.cause)))
    }

    fn take(&mut self, name: &'static str) -> Option<&'a RawValue> {
        self.asked.push(name);
        let at = self.unread.iter().position(|(key, _)| key == name)?;
        Some(self.unread.remove(at).1)
    }

    fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T, EventError> {
        self.optional(name)?.ok_or_else(|| EventError::bad_field(format!("`{name}` is missing")))
    }

    fn time(&mut self) -> Result<f64, EventError> {
        let t = self.required("t")?;
        check_amount("t", t).map(|()| t)
    }

    /// Engines number their players as often as they name them.
    fn player(&mut self) -> Result<Option<String>, EventError> {
        Ok(match self.optional("player")? {
            None => None,
            Some(Value::String(name)) => Some(name),
            Some(Value::Number(number)) => Some(number.to_string().trim_end_matches(".0").to_owned()),
            Some(_) => return Err(EventError::bad_field("`player` must be a name or a number")),
        })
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

/// The parser's message without its place.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    cause.chars().take(200).collect()
}
