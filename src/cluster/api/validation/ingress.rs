//! Ingresses and their classes.

use super::field::Field;
use super::formats;

pub fn ingress(spec: Field) {
    let rules = spec.at("rules");
    if let Some(default) = spec.optional("defaultBackend") {
        backend(default);
    } else if rules.len() == 0 {
        spec.invalid_as("null", "either `defaultBackend` or `rules` must be specified");
    }
    for rule in rules.items() {
        let host = rule.at("host");
        if formats::ip(host.text()).is_empty() {
            host.invalid("must be a DNS name, not an IP address");
        }
        host.is_if_set(formats::host);
        if let Some(http) = rule.optional("http") {
            http.at("paths").required();
            http.at("paths").items().for_each(route);
        }
    }
    for tls in spec.at("tls").items() {
        for host in tls.at("hosts").items() {
            host.is(formats::host);
        }
        tls.at("secretName").is_if_set(formats::subdomain);
    }
    spec.at("ingressClassName").is_if_given(formats::subdomain);
}

fn route(route: Field) {
    let kind = route.at("pathType");
    if !kind.required_because("pathType must be specified") {
        return;
    }
    kind.one_of(&["Exact", "ImplementationSpecific", "Prefix"]);
    let path = route.at("path");
    let is_literal = matches!(kind.text(), "Exact" | "Prefix");
    if (is_literal || kind.text() == "ImplementationSpecific" && path.is_set()) && !path.text().starts_with('/') {
        path.invalid_text("must be an absolute path");
    }
    if is_literal {
        for piece in ["//", "/./", "/../", "%2f", "%2F"].into_iter().filter(|piece| path.text().contains(piece)) {
            path.invalid(&format!("must not contain '{piece}'"));
        }
        for end in ["/..", "/."].into_iter().filter(|end| path.text().ends_with(end)) {
            path.invalid(&format!("cannot end with '{end}'"));
        }
    }
    backend(route.at("backend"));
}

fn backend(backend: Field) {
    match (backend.optional("service"), backend.optional("resource")) {
        (Some(_), Some(_)) => backend.invalid_text("cannot set both resource and service backends"),
        (None, None) => backend.invalid_text("resource or service backend is required"),
        (None, Some(resource)) => {
            resource.at("kind").required();
            resource.at("name").required();
        }
        (Some(service), None) => {
            service.at("name").is_required(formats::service_name);
            let number = service.at("port.number");
            match (service.optional("port.name"), number.int() != 0) {
                (Some(_), true) => backend.invalid_text("cannot set both port name & port number"),
                (Some(name), false) => name.is(formats::port_name),
                (None, true) => number.port(),
                (None, false) => backend.missing("port name or number is required"),
            }
        }
    }
}

pub fn class(spec: Field) {
    let controller = spec.at("controller");
    if controller.required()
        && controller.text().split_once('/').is_none_or(|(domain, path)| domain.is_empty() || path.is_empty())
    {
        controller.invalid(r#"must be a domain-prefixed path (such as "acme.io/foo")"#);
    } else if let Some((domain, _)) = controller.text().split_once('/') {
        controller.holding(&domain.into()).is(formats::subdomain);
    }
}
