import pytest


@pytest.fixture(scope="session")
def install_swath(new_project, checkout):
    """Runs `cmake --install`, moves the result, and returns the new prefix."""

    def install():
        project = new_project()
        project.run("cmake", "-S", checkout, "-B", project.binary, "-G", "Ninja")
        project.run("cmake", "--install", project.binary, "--prefix", project.source / "first")
        return (project.source / "first").rename(project.source / "moved [prefix]")

    return install
