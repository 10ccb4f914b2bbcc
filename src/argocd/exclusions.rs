//! The kinds that the stock `argocd-cm` excludes. Argo CD neither applies nor watches them.

use crate::manifest::Key;

/// Groups, and the kinds that are excluded in each of them.
const STOCK: [(&[&str], &str); 7] = [
    (&["", "discovery.k8s.io"], "Endpoints EndpointSlice"),
    (&["coordination.k8s.io"], "Lease"),
    (
        &["authentication.k8s.io", "authorization.k8s.io"],
        "SelfSubjectReview TokenReview LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview \
         SubjectAccessReview",
    ),
    (&["certificates.k8s.io"], "CertificateSigningRequest"),
    (&["cert-manager.io"], "CertificateRequest"),
    (&["cilium.io"], "CiliumIdentity CiliumEndpoint CiliumEndpointSlice"),
    (
        &["kyverno.io", "reports.kyverno.io", "wgpolicyk8s.io"],
        "PolicyReport ClusterPolicyReport EphemeralReport ClusterEphemeralReport AdmissionReport \
         ClusterAdmissionReport BackgroundScanReport ClusterBackgroundScanReport UpdateRequest",
    ),
];

pub fn is_excluded(key: &Key) -> bool {
    STOCK.iter().any(|(groups, kinds)| groups.contains(&&*key.group) && kinds.split(' ').any(|kind| kind == &*key.kind))
}
