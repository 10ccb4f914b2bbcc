//! ConfigMaps and Secrets.

use super::field::Field;
use super::formats;
use crate::cluster::api::decode_bytes;
use crate::manifest::Json;

const MAX_BYTES: usize = 1_048_576;
const TOO_LONG: &str = "may not be more than 1048576 bytes";

pub fn config_map(object: Field) {
    let texts = object.at("data");
    let binaries = object.at("binaryData");
    keys(texts);
    for (key, text) in texts.entries().filter(|(key, _)| binaries.key(key).is_set()) {
        text.invalid_as(Json::from(key), "duplicate of key present in binaryData");
    }
    keys(binaries);
    if texts.entries().map(|(_, text)| text.text().len()).sum::<usize>() + decoded_bytes(binaries) > MAX_BYTES {
        object.key("").fail("Too long", TOO_LONG);
    }
}

pub fn secret(object: Field) {
    let data = object.at("data");
    keys(data);
    if decoded_bytes(data) > MAX_BYTES {
        data.fail("Too long", TOO_LONG);
    }
    let require = |keys: &[&str]| {
        for absent in keys.iter().map(|key| data.key(key)).filter(|entry| entry.value.is_null()) {
            absent.missing("");
        }
    };
    match object.at("type").text() {
        "kubernetes.io/service-account-token" => {
            object.at("metadata.annotations").key("kubernetes.io/service-account.name").required();
        }
        "kubernetes.io/dockercfg" => registry_settings(data.key(".dockercfg")),
        "kubernetes.io/dockerconfigjson" => registry_settings(data.key(".dockerconfigjson")),
        "kubernetes.io/basic-auth" if !data.value.has("username") && !data.value.has("password") => {
            require(&["username", "password"])
        }
        "kubernetes.io/ssh-auth" => _ = data.key("ssh-privatekey").required(),
        "kubernetes.io/tls" => require(&["tls.crt", "tls.key"]),
        _ => {}
    }
}

fn keys(data: Field) {
    for (key, entry) in data.entries() {
        for why in formats::config_key(key) {
            entry.invalid_as(Json::from(key), &why);
        }
    }
}

fn decoded_bytes(data: Field) -> usize {
    data.entries().map(|(_, entry)| entry.text().trim_end_matches('=').len() * 3 / 4).sum()
}

fn registry_settings(entry: Field) {
    if entry.value.is_null() {
        return entry.missing("");
    }
    let bytes = decode_bytes(entry.text()).unwrap_or_default();
    let first = bytes.trim_ascii_start().first().map(|byte| char::from(*byte));
    let why = match (serde_json::from_slice::<Json>(&bytes), first) {
        (Ok(Json::Object(_) | Json::Null), _) => return,
        (Err(error), _) if error.is_eof() => "unexpected end of JSON input".into(),
        (Err(_), Some(first)) if first != '{' => format!("invalid character '{first}' looking for beginning of value"),
        _ => "not a JSON object".into(),
    };
    entry.invalid_as(r#""<secret contents redacted>""#, &why);
}
