//! Go templates, as ApplicationSets and notifications use them.

use proptest::prelude::*;
use wavepool::interpreters::ErrorKind;
use wavepool::interpreters::template::{Error, Template};
use wavepool::json;

use crate::support::seeded;

fn fill(text: &str) -> Result<String, Error> {
    let data = json!({"name": "web", "ports": [80, 443], "owner": {"team": "shop", "tier": 1}, "none": []});
    Template::parse(text)?.fill(&data, false)
}

#[test]
fn blocks_variables_and_pipelines() {
    for (text, expected) in [
        ("{{range $i, $port := .ports}}{{if $i}}, {{end}}{{$.name}}:{{$port}}{{end}}", "web:80, web:443"),
        ("{{range $key, $value := .owner}}{{$key}}={{.}} {{end}}", "team=shop tier=1 "),
        ("{{range .none}}some{{else}}none{{end}} {{range .absent}}x{{end}}", "none "),
        ("{{with .absent}}a{{else with .owner}}{{.team | upper}}{{end}}", "SHOP"),
        ("{{$last := 0}}{{range .ports}}{{$last = .}}{{end}}{{$last}}", "443"),
        ("a \n{{- /* b */ -}}\n c {{\"}}\"}} {{.absent.deeper}}", "ac }} <no value>"),
        ("{{(index . \"owner\").team}} {{.ports}} {{toJson .owner}}", "shop [80 443] {\"team\":\"shop\",\"tier\":1}"),
        ("{{if and (gt (len .ports) 1) (or .absent .name)}}{{join \"+\" .ports}}{{end}}", "80+443"),
    ] {
        assert_eq!(fill(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn errors_name_their_line() {
    for (text, printed) in [
        ("a\n{{app.name}}", "template: :2: function \"app\" not defined"),
        ("{{.name", "template: :1: unclosed action"),
        ("{{.name}\n", "template: :1: unexpected \"}\" in operand"),
        ("{{.my-name}}", "template: :1: bad character U+002D '-'"),
        ("{{range $p := .ports}}{{end}}\n\n{{$p}}", "template: :3: undefined variable \"$p\""),
        (
            "{{.name.first}}",
            "template: :1: executing \"\" at <.name.first>: can't evaluate field first in type interface {}",
        ),
        ("{{b64enc .name}}", "the template action `{{ b64enc .name }}` is not simulated"),
    ] {
        assert_eq!(fill(text).unwrap_err().to_string(), printed);
    }
}

#[test]
fn templates_are_bounded() {
    let loops = "{{range $.ports}}".repeat(25) + &"{{end}}".repeat(25);
    let doubling = "{{$s := .name}}".to_owned() + &"{{$s = printf \"%s%s\" $s $s}}".repeat(60);
    for text in [loops, doubling, "{{if 1}}".repeat(5000), "{{".to_owned() + &"(".repeat(5000)] {
        assert_eq!(fill(&text).unwrap_err().kind, ErrorKind::Unsimulated);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_filled_or_refused_at_one_of_its_lines(
        text in r#"(\{\{|\}\}|\{\{ |- | -|\.|\.name|\$|é|"|`|\\|\(|\)|\||:=|,|\n|if |range |else|end|len |/\*|\*/|1){0,12}"#,
    ) {
        let line = fill(&text).err().map_or(1, |error| error.line);
        prop_assert!((1..=text.matches('\n').count() + 1).contains(&line));
    }
}
