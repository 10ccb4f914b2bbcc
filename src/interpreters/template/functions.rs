//! Go's functions for templates, and the commoner ones of the Sprig library.

use crate::manifest::Json;
use crate::manifest::Json::String as Text;

const MAX_INSERTED_BYTES: usize = 100;
/// Every function that Argo CD's templates have. Any other name is a mistake, and not just beyond Wavepool.
const NAMES: &str = "\
    abbrev abbrevboth add add1 add1f addf adler32sum ago all and any append atoi b32dec b32enc b64dec b64enc base \
    bcrypt biggest buildCustomCert call camelcase cat ceil chunk clean coalesce compact concat contains date \
    dateInZone dateModify date_in_zone date_modify decryptAES deepCopy deepEqual default derivePassword dict dig dir \
    div divf duration durationRound empty encryptAES eq ext fail first float64 floor fromJson fromYaml fromYamlArray \
    ge genCA genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert \
    genSignedCertWithKey get getHostByName gt has hasKey hasPrefix hasSuffix hello html htmlDate htmlDateInZone \
    htpasswd indent index initial initials int int64 isAbs join js kebabcase keys kindIs kindOf last le len list \
    lower lt max maxf merge mergeOverwrite min minf mod mul mulf mustAppend mustChunk mustCompact mustDateModify \
    mustDeepCopy mustFirst mustFromJson mustHas mustInitial mustLast mustMerge mustMergeOverwrite mustPrepend \
    mustPush mustRegexFind mustRegexFindAll mustRegexMatch mustRegexReplaceAll mustRegexReplaceAllLiteral \
    mustRegexSplit mustRest mustReverse mustSlice mustToDate mustToJson mustToPrettyJson mustToRawJson mustUniq \
    mustWithout must_date_modify ne nindent normalize nospace not now omit or osBase osClean osDir osExt osIsAbs \
    pick pluck plural prepend print printf println push quote randAlpha randAlphaNum randAscii randBytes randInt \
    randNumeric regexFind regexFindAll regexMatch regexQuoteMeta regexReplaceAll regexReplaceAllLiteral regexSplit \
    repeat replace rest reverse round semver semverCompare seq set sha1sum sha256sum sha512sum shuffle slice slugify \
    snakecase sortAlpha split splitList splitn squote sub subf substr swapcase ternary title toDate toDecimal toJson \
    toPrettyJson toRawJson toString toStrings toYaml trim trimAll trimPrefix trimSuffix trimall trunc tuple typeIs \
    typeIsLike typeOf uniq unixEpoch unset until untilStep untitle upper urlJoin urlParse urlquery uuidv4 values \
    without wrap wrapWith";

pub(super) fn exists(name: &str) -> bool {
    NAMES.split(' ').any(|known| known == name)
}

/// As Go's `%v` prints it.
pub(super) fn printed(value: &Json) -> String {
    match value {
        Text(text) => text.clone(),
        Json::Null => "<nil>".into(),
        Json::Array(items) => format!("[{}]", items.iter().map(printed).collect::<Vec<_>>().join(" ")),
        Json::Object(fields) => {
            let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}:{}", printed(value))).collect();
            format!("map[{}]", fields.join(" "))
        }
        other => other.to_string(),
    }
}

pub(super) fn is_true(value: &Json) -> bool {
    match value {
        Json::Array(items) => !items.is_empty(),
        Json::Object(fields) => !fields.is_empty(),
        _ => !(value.is_null() || value == "" || *value == 0 || *value == false),
    }
}

/// What can be part of a DNS name.
pub fn normalized(name: &str) -> String {
    let keep = |letter: char| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '-' };
    name.to_lowercase().chars().map(keep).take(253).collect::<String>().trim_matches(['-', '.']).to_owned()
}

/// `None` if the function is not simulated, or not with such arguments.
pub(super) fn call(function: &str, arguments: &[Json]) -> Option<Json> {
    Some(match (function, arguments) {
        ("index", [value, steps @ ..]) => {
            let child = |value, step: &Json| match step {
                Text(name) => Some(Json::get(value, name).unwrap_or(&Json::Null)),
                other => Json::as_array(value)?.get(usize::try_from(other.as_u64()?).ok()?),
            };
            steps.iter().try_fold(value, child)?.clone()
        }
        ("and" | "or", [.., last]) => last.clone(),
        ("default", [usual, value]) => if is_true(value) { value } else { usual }.clone(),
        ("not" | "empty", [value]) => (!is_true(value)).into(),
        ("len", [Json::Array(items)]) => items.len().into(),
        ("len", [Json::Object(fields)]) => fields.len().into(),
        ("len", [Text(text)]) => text.len().into(),
        // Go refuses to compare some types with others.
        (
            "eq" | "ne",
            [one @ (Text(_) | Json::Null), other @ Text(_)] | [one @ Json::Bool(_), other @ Json::Bool(_)],
        ) => ((one == other) == (function == "eq")).into(),
        ("eq" | "ne" | "lt" | "le" | "gt" | "ge", [one, other]) => {
            let order = one.as_i64()?.cmp(&other.as_i64()?);
            let fitting = if order.is_lt() {
                "lt le ne"
            } else if order.is_gt() {
                "gt ge ne"
            } else {
                "eq le ge"
            };
            fitting.contains(function).into()
        }
        ("hasPrefix", [Text(start), Text(text)]) => text.starts_with(start).into(),
        ("hasSuffix", [Text(end), Text(text)]) => text.ends_with(end).into(),
        ("contains", [Text(part), Text(text)]) => text.contains(part).into(),
        ("printf", [Text(layout), values @ ..])
            if [layout.matches('%').count(), layout.matches("%s").count()] == [values.len(); 2] =>
        {
            let ends = values.iter().map(Json::as_str).chain([Some("")]);
            let pieces = layout.split("%s").zip(ends).map(|(start, end)| Some([start, end?].concat()));
            pieces.collect::<Option<String>>()?.into()
        }
        ("lower", [Text(text)]) => text.to_lowercase().into(),
        ("upper", [Text(text)]) => text.to_uppercase().into(),
        ("normalize", [Text(text)]) => normalized(text).into(),
        ("trim", [Text(text)]) => text.trim().into(),
        ("quote", [text @ Text(_)]) => text.to_string().into(),
        ("toJson", [value]) => {
            value.to_string().replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026").into()
        }
        ("toString", [value]) => printed(value).into(),
        ("trimPrefix", [Text(start), Text(text)]) => text.strip_prefix(start).unwrap_or(text).into(),
        ("trimSuffix", [Text(end), Text(text)]) => text.strip_suffix(end).unwrap_or(text).into(),
        ("trunc", [count, Text(text)]) => {
            text.chars().take(count.as_u64()?.try_into().ok()?).collect::<String>().into()
        }
        ("replace", [Text(old), Text(new), Text(text)]) if new.len() <= MAX_INSERTED_BYTES => {
            text.replace(old, new).into()
        }
        ("join", [Text(joint), Json::Array(items)]) if joint.len() <= MAX_INSERTED_BYTES => {
            items.iter().filter(|item| !item.is_null()).map(printed).collect::<Vec<_>>().join(joint).into()
        }
        _ => return None,
    })
}
