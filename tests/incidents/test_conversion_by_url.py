"""Conversion webhooks that answer on loopback: well, with a certificate that is not trusted, or never."""

import pytest

from tests.incidents.scenes import conversion
from tests.incidents.stage import Stage
from tests.support import manifests


@pytest.fixture(scope="module")
def stage(control_planes):
    with control_planes(controllers=False) as plane, Stage(plane) as stage:
        yield stage


def crd_with_an_object(stage, kind):
    crd = conversion.install(stage, kind)
    conversion.instance(stage, crd, stage.namespace("shop"), "checkout")
    return crd


def test_a_webhook_that_works_is_no_fault(stage, explain):
    crd = crd_with_an_object(stage, "Sound")
    conversion.use_webhook(stage, crd, conversion.served_by(stage, conversion.converts))
    answer = explain(crd, exit_code=0)
    assert (answer.causes, answer.notes) == ([], [])


def test_a_certificate_that_is_not_trusted(stage, explain):
    crd = crd_with_an_object(stage, "Untrusted")
    conversion.break_conversion(stage, crd, conversion.served_by(stage, conversion.converts, trusted=False))
    explain(crd).root("ConversionWebhookFailed", "x509", "caBundle")


def test_a_webhook_that_hangs_does_not_hang_the_answer(stage, explain):
    crd = crd_with_an_object(stage, "Hanging")
    conversion.break_conversion(stage, crd, conversion.served_by(stage, lambda request: request.hang()))
    explain(crd).root("ConversionWebhookFailed", "does not answer", confidence="inferred")
    answer = explain(["hangings", "-n", "shop", "--request-timeout=8s"], exit_code=2)
    answer.root("ConversionWebhookFailed", "does not answer", confidence="inferred")

    deployment = stage.add(manifests.deployment("storefront", "shop"))
    conversion.instance(stage, crd, "shop", "storefront", owner=deployment)
    stage.api.delete(deployment, propagationPolicy="Foreground")
    earlier = len(stage.plane.requests())
    explain(deployment).root("ConversionWebhookFailed", "waits for Hanging storefront", confidence="inferred")
    sent = [request["requestURI"] for request in stage.plane.requests()[earlier:]]
    assert [uri for uri in sent if uri.startswith(f"/apis/{conversion.PREFERRED}/") and "/hangings" in uri] == [
        f"/apis/{conversion.PREFERRED}/hangings?limit=1&timeout=3s"
    ]
