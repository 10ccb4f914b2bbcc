use super::Json;

/// Block-style YAML with sorted keys, as kubectl lays it out.
pub fn to_yaml(value: &Json) -> String {
    serde_yaml::to_string(value).unwrap_or_else(|_| format!("{value:#}\n"))
}
