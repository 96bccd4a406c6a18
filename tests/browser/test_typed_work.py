"""The app keeps what is typed."""

import pytest

from tests.browser.typed_work import TypedWork


class TestInTheApp(TypedWork):
    @pytest.fixture
    def user(self, app):
        return app
