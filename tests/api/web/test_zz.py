import re
from tests.api.web.test_fair_deals import *
from tests.api.web.test_check import RECORD
P={"width":390,"height":844}; D={"width":1280,"height":800}
def shot(v,name,full=False):
    for tag,size in (("d",D),("p",P)):
        v.page.set_viewport_size(size); v.page.wait_for_timeout(150)
        if full and tag=="p": v.page.screenshot(path=f"/tmp/webshots/{name}-{tag}.png",full_page=True,clip={"x":0,"y":0,"width":390,"height":1700})
        else: v.page.screenshot(path=f"/tmp/webshots/{name}-{tag}.png")
def test_shots(visit, sqlite_server):
    s=sqlite_server
    one=visit(f"new/{TOKYO}",viewport=P)
    one.page.get_by_label("Fair deal").check(); shot(one,"1form")
    one.click("Create the match"); one.give_name("Aki"); id=match_id(one); one.sees("1 free seat"); shot(one,"2wait")
    one.page.goto("about:blank")
    ben=s.player("Ben"); two=visit("",ben,viewport=P); two.sees("Fair deal"); two.region("Open tables").scroll_into_view_if_needed(); shot(two,"3lobby")
    two.go(f"match/{id}").click("Take a seat"); two.sees("Your part is in"); shot(two,"4full")
    one.go(f"match/{id}"); expect(one.status).to_have_text("Your turn")
    act(ben,id,"resign"); one.sees("Check this game"); one.sees("Keep my account"); shot(one,"5end")
    one.click("Check this game"); one.sees("What it shows"); one.page.evaluate("scrollTo(0,0)"); shot(one,"6pass",True)
    def change(route):
        r=route.fetch().json(); r["events"][2]["at"]+=1; route.fulfill(json=r)
    two.page.route(RECORD,change); two.click("Check this game"); two.sees("failed the check"); shot(two,"7fail",True)
    id=open_table(ben); s.player("Chie").post(f"/v1/matches/{id}/join",entropyHash="ab"*32)
    two.go(f"match/{id}").sees("another browser"); shot(two,"8else")
    two.click("Leave"); two.click("Leave",two.page.get_by_role("dialog")); two.sees("did not take part"); shot(two,"9off")
    two.go(f"player/{ben.id}").sees("called off"); shot(two,"aprofile")
    two.go("daily"); two.page.get_by_text("The deal's fingerprint").first.click(); shot(two,"bdaily")
    two.errors.clear()
