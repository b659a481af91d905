import pytest

FILES = {
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    ".gitignore": "build/\n*.log\n",
    "src/auth/login.py": "def check_password(user):\n    pass\n",
    "src/cart.py": "class ShoppingCart:\n    pass\n",
    "src/settings.py": "",
    "src/step1.py": "",
    "tests/test_login.py": "",
    "build/generated.py": "",
    "node_modules/left/index.js": "",
}


@pytest.fixture
def folder(tmp_path):
    """A small Python project."""
    root = tmp_path.resolve() / "my shop"
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    return root
