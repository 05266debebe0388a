//! Picking, with a real pointer and keyboard under Xvfb.

use crate::project::*;

/// One button fills the window, and a click that reached it would fail the test.
fn page(text: &str) -> String {
    format!("<button style='position:fixed;inset:0;width:100%' onmousedown=\"this.remove()\">{text}</button>")
}

/// Runs the test, waits until it asks for a pick, and has xdotool act.
fn picking(project: &Project, pick: &str, action: &str) -> Output {
    let script = format!(
        "SIMILO_PICK={pick} SIMILO_TIMEOUT=1 timeout 90 {} --exact first 2>asked &
         for _ in $(seq 600); do grep -q 'or press Escape' asked && break; sleep 0.1; done
         sleep 1; xdotool mousemove 390 390 sleep 0.2 mousemove 400 400 sleep 0.2 {action}
         wait $!; status=$?; cat asked; exit $status",
        project.program()
    );
    project
        .write("pick.sh", script)
        .write("asked", "")
        .run("xvfb-run -a -s '-screen 0 1400x1000x24' sh pick.sh")
}

#[test]
fn a_click_chooses_and_escape_fails() {
    let project = Project::new();
    project.page("first", &page("Proceed").replace("onmousedown=\"this.remove()\"", "id=go"));
    picking(&project, "1", "key Escape").fails().says("cancelled with Escape");
    assert!(!project.has(SNAP));

    // The test's own click removes the button, which it could not find had the pick's click done so.
    project.page("first", &format!("<title>fail</title>{}", page("Proceed")));
    picking(&project, "1", "click 1").fails().says("picked `nav/login-button`").says("the page says to fail");
    assert!(project.read(SNAP).contains("text: Proceed"));

    project.page("first", &format!("<button>Proceed</button>{}", page("Onwards")));
    picking(&project, "nav/login-button", "click 1").passes();
    assert!(
        project.read(PENDING).contains("text: Onwards") && !project.read(PENDING).contains("text: Proceed\n")
    );
}

#[test]
fn never_in_ci() {
    Project::captured()
        .page("first", GONE)
        .run("CI=true SIMILO_PICK=1 cargo test")
        .fails()
        .says("cannot locate")
        .never_says("Escape");
}
