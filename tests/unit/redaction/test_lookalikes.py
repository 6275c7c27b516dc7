"""Ordinary text stays, and the sensitive text that resembles it still goes."""

import pytest

from counterfoil.redaction.metadata import redact_json
from counterfoil.redaction.text import redact_text

NUMBER = "4532015112830366"


@pytest.mark.parametrize(
    "text",
    [
        *["ssh root@db1.acme.com", "ssh -i key.pem -J ana@gw.acme.com bo@acme.com", "运行ssh ana@acme.com即可"],
        *[
            "SSH to ana@db1.acme.com",
            "scp f deploy@prod.internal:/x",
            "rsync -a src bo@acme.com:site",
            "bo@acme.com:~$",
        ],
        *["git push dokku@acme.com:blog main", "bo@acme.com: Permission denied (publickey).", "root@db1.acme.com"],
        *["q@k.transpose(-2,-1)", "x@self.weight", "x@self.wq", "y = x@params.proj", "h@model.lm_head", "x@w.to(cpu)"],
        *["connect(password=db_password)", "connect(user=u,password=p,host=h)"],
        *["connect(\n    host=host,\n    password=db_password,\n)", "password = db_password", "  password=admin_pass,"],
        *["def sign_in(phrase):\n    login(password=phrase)", "def reset():\n    password = admin_password"],
        *["self.token = fresh_value", "{ password: dbPassword }", "password = form.password.data", "password=$db_pass"],
        *["token = create_token(user=ana.id)", "password = Column(String)", "SET password = :password"],
        *["next_page_token=CiAK", "?pageToken=CiAKGjBpNDd2", '{"NextToken": "CiAKGjBpNDd2"}', "ms_per_token=21.4821"],
        *[f"order id {NUMBER}", f"I paid for order {NUMBER}", f"**Ticket:** #{NUMBER}", f"GET /orders/{NUMBER}"],
        *[f'{{"userId": "{NUMBER}"}}', f"ids: 17, {NUMBER} and {NUMBER}", f"订单号{NUMBER}还没发货"],
        *["Readings: 138 1234 5678", "The scores were 150 2200 3100", "Readings: 4532 0151 1283 0366"],
    ],
)
def test_ordinary_text_stays(text):
    assert redact_text(text).value == text


@pytest.mark.parametrize(
    ("frame", "value"),
    [
        ("ssh failed for {}", "bo@acme.com"),
        ("Send the key for ssh to {}", "admin@acme.com"),
        ("ssh ana@mx.acme.com mail {}", "bo@acme.com"),
        ("ssh-keygen -C {}", "bo@acme.com"),
        ("git clone fails, ask {}: he knows", "bo@acme.com"),
        ("{}", "root@acme.com"),
        ("{}", "bo@gmail.con"),
        ("x = {}", "bo@acme.com"),
        ("contact = {}", "bo@acme.ventures"),
        ("{}(work)", "bo@acme.de"),
        ("password={}", "hunter2"),
        ("connect(password={})", "hunter2"),
        ("connect(password='{}')", "db_password"),
        ("DB_PASSWORD={}", "db_password"),
        ("password={}", "my_secret_password"),
        ("password = {}", "secret"),
        ("password: {}", "admin_pass"),
        ("User(name=ana, password={})", "swordfish"),
        ("password={}", "admin_pass"),
        ("password={}", "db_password"),
        ("db.user=bob\ndb.password={}", "adminPass"),
        ("export PGPASSWORD={}", "ADMIN_PASS"),
        ("user = bob\npassword = {}", "admin_pass"),
        ("[client]\npassword = {}", "db_password"),
        ("mount -o username=bob,password={},uid=1", "admin_pass"),
        ("java -Ddb.password={} -jar shop.jar", "root_password"),
        ("failed(user=bob, password={})", "dragon"),
        ("failed(user=bob, password={})", "admin_pass"),
        ("auth(user=bob, password={})", "dragon"),
        ("2030-01-02 10:00:01 WARN auth(user=bob, password={})", "blue_dragon"),
        ("[ERROR] user=bob, password={}, ip=10.0.0.1", "admin_pass"),
        ("page_access_token={}", "CiAKGjBpNDd2"),
        ("<password>{}</password>", "swordfish"),
        ("{}", NUMBER),
        ("card id {}", NUMBER),
        ("paid {}", NUMBER),
        ("order id 12, {}", NUMBER),
        ("for your reference: {}", NUMBER),
        ("Use this for my order: {}", NUMBER),
        ("caller id: {}", "202-555-0143"),
        ("Orders: {}", "202-555-0143"),
        ("Send the readings to {}", "138 1234 5678"),
        ("请把明天的会议资料发给{}谢谢", "用户@例子.广告"),
        ("如有疑问请联系{}我们会回复", "客服@例子.公司.香港"),
        ("请发给{}谢谢", "用户@example.com"),
        ("資料は営業部{}まで", "山田太郎@例え.コム"),
        ("くわしくは{}へどうぞ", "やまだ@例え.jp"),
        ("กรุณาส่งเอกสารไปที่{}ขอบคุณครับ", "สมชาย@ตัวอย่าง.ไทย"),
        ("ສົ່ງໄປທີ່{}ຂອບໃຈ", "ນ້ອຍ@ຕົວຢ່າງ.ລາວ"),
        ("자료를 {}으로 보내", "홍길동@예시.한국"),
    ],
)
def test_what_resembles_it_goes(frame, value):
    assert redact_text(frame.format(value)).value == frame.format("[redacted]")


def test_a_key_clears_an_id_and_nothing_else():
    ordinary = {"id": NUMBER, "orderIds": [int(NUMBER)], "sku": "202-555-0143", "nextPageToken": "CiAKGjBpNDd2"}
    assert redact_json(ordinary).value == ordinary
    sensitive = {"id": "bo@acme.com", "card_id": NUMBER, "user_id": "202-555-0143", "note": int(NUMBER)}
    assert redact_json({"order": sensitive}).value == {"order": dict.fromkeys(sensitive, "[redacted]")}
