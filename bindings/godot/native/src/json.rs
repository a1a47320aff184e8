//! Godot's values as JSON, and back. Godot's own JSON class would round numbers, and turn counts into floats.

use godot::prelude::*;
use serde_json::Value;

/// Deeper than any event. It stops a dictionary that holds itself.
const DEEPEST: usize = 8;

pub fn from_variant(variant: &Variant) -> Value {
    convert(variant, DEEPEST)
}

fn convert(variant: &Variant, depth: usize) -> Value {
    let inner = |variant: Variant| convert(&variant, depth - 1);
    match variant.get_type() {
        _ if depth == 0 => "nested too deeply".into(),
        VariantType::NIL => Value::Null,
        VariantType::BOOL => variant.to::<bool>().into(),
        VariantType::INT => variant.to::<i64>().into(),
        // An infinite distance means no enemy. NaN stays a word, and so is refused with its field's name.
        VariantType::FLOAT if !variant.to::<f64>().is_nan() => variant.to::<f64>().into(),
        VariantType::VECTOR2 => variant.to::<Vector2>().to_array().into_iter().chain([0.0]).collect(),
        VariantType::VECTOR3 => variant.to::<Vector3>().to_array().into_iter().collect(),
        VariantType::ARRAY => variant.to::<AnyArray>().iter_shared().map(inner).collect(),
        VariantType::PACKED_STRING_ARRAY => {
            variant.to::<PackedStringArray>().as_slice().iter().map(GString::to_string).collect()
        }
        VariantType::DICTIONARY => variant
            .to::<AnyDictionary>()
            .iter_shared()
            .map(|(key, value)| (key.stringify().to_string(), inner(value)))
            .collect(),
        _ => variant.stringify().to_string().into(),
    }
}

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().to_variant(), |count| count.to_variant())
        }
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(_) => to_dictionary(value).to_variant(),
    }
}

/// Anything but an object gives an empty dictionary.
pub fn to_dictionary(value: &Value) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, entry) in value.as_object().into_iter().flatten() {
        dictionary.set(&key.to_variant(), &to_variant(entry));
    }
    dictionary
}
