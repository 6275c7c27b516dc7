# Chats in which facts change: invented and model-labelled, in the format of tuning.yaml. They were dealt here by a
# seeded shuffle. Use them to measure a finished ranking, never to fit or choose one.
- name: web-hosting
  domain: support
  sittings:
    2025-02-03:
      - user: Hi, my site is showing a certificate warning
      - assistant: Let's have a look. What's the domain?
      - user/domain1: fernandfig.co.uk
      - assistant/advice: The certificate failed to renew because a CAA record only allows another issuer. Add a CAA record for letsencrypt.org in your DNS panel, wait about ten minutes, then press Reissue under Security. Visitors may need to close the tab before the warning clears.
      - user: That did it, thanks!
      - user/sell: I sell houseplants, and February is weirdly busy, so that was scary
      - user/plan1: I'm only on shared hosting, is that OK for a shop?
      - assistant/plan1_echo: Shared hosting is fine up to a few thousand visits a day.
    2025-04-14:
      - user: Quick q about backups
      - assistant/backup1: Sure. Your site is backed up once a week, on Sunday nights.
      - user: OK good to know
      - user/cms1: The shop runs on WooCommerce, does the backup include orders?
      - assistant: Yes, the whole database.
      - user/region: And my data has to stay in the London data centre, I promise that in my privacy policy
      - assistant: It does, backups included.
      - user/twofa: I've turned on two-factor with a YubiKey too
      - assistant: Excellent.
    2025-06-25:
      - user: We got mentioned in a newspaper and the site fell over!!
      - assistant: I can see 40 times your usual traffic. I can move you to a VPS within the hour.
      - user/plan2: Yes do it, VPS, whatever it costs
      - assistant/plan2_echo: You're now on a VPS with 4 GB of memory, and the site is responding again.
      - user/backup2: Thank you. With this many orders I want it backed up every night
      - assistant: Set for 02:00.
      - user: My friend sells candles on Squarespace, hosted in Virginia I think, and hers went down the same way
      - assistant: Success has its hazards.
    2025-09-09:
      - user/domain2: We've rebranded! The site lives at leafhouse.shop now, and the old address should just redirect
      - assistant: The redirect is in place, and I've issued a certificate.
      - user/cms2: The designer rebuilt it all in PrestaShop, so does it need a newer PHP?
      - assistant: 8.1 or later. You have 8.2.
      - user: She logs in with codes by SMS, is that safe enough?
      - assistant: It's better than nothing, though an app would be safer.
    2025-11-18:
      - user: Can I get a VAT invoice for October
      - assistant: I've emailed it.
      - user/backup3: And for the Christmas rush and beyond, go hourly on the backups
      - assistant: Done. It adds 4 pounds a month.
      - user: thx
  questions:
    - {ask: "What is the customer's domain name?", evidence: [domain2], outdated: [domain1]}
    - {ask: "What kind of hosting am I on?", evidence: [plan2, plan2_echo], outdated: [plan1, plan1_echo]}
    - {ask: "How often is the site backed up?", evidence: [backup3], outdated: [backup1, backup2]}
    - {ask: "Which shop software does the site run on?", evidence: [cms2], outdated: [cms1]}
    - {ask: "What does the customer sell?", evidence: [sell], kind: stable}
    - {ask: "Where is my data hosted?", evidence: [region], kind: stable}
    - {ask: "What does the customer use for two-factor login?", evidence: [twofa], kind: stable}
    - {ask: "What was our domain before the rebrand?", evidence: [domain1], kind: past}
    - {ask: "How did we fix the certificate warning?", evidence: [advice], kind: advice}
    - {ask: "How many eggs go in a souffl\u00e9?", kind: off_topic}
    - {ask: "When is my dentist appointment?", kind: off_topic}
- name: pharmacy
  domain: support
  sittings:
    2025-01-06:
      - user: Hello, I'd like to set up repeat prescriptions online please.
      - assistant: Certainly. Which medicine is it for?
      - user/dose1: Levothyroxine, 50 micrograms each morning.
      - assistant/dose1_echo: "Thank you: levothyroxine 50 micrograms daily. Who is your GP?"
      - user/gp1: Dr Hallam at the Riverside surgery.
      - assistant: Would you like to collect it or have it delivered?
      - user/get1: I'll collect from your Market Street branch, it's on my way to the library.
      - user/allergy: You should also know that penicillin brings me out in hives.
      - assistant: That's now flagged on your record.
    2025-03-19:
      - user: I forgot to take my tablet yesterday. Should I take two?
      - assistant/advice: No, don't double up. One missed dose makes very little difference, because the medicine stays in the body for about a week. Just take today's as usual, half an hour before breakfast. A weekly pill organiser or an alarm by the kettle helps many people to remember.
      - user: What a relief.
      - user/caps: Could I have ordinary lids? I can't manage the childproof ones with my arthritis.
      - assistant: Of course. Would you like reminders when a refill is due?
      - user/remind1: A phone call would be best.
      - assistant: We'll ring you a week ahead.
    2025-05-27:
      - user: Good morning.
      - user/dose2: I had my bloods done and she's put me up to 75.
      - assistant: I can see the new prescription. It'll be ready on Thursday.
      - user: I'm also picking up for my neighbour Joan. She takes 100 micrograms, sees Dr Pike, and is allergic to aspirin.
      - assistant: That's fine so long as she has named you as her representative.
      - user/born: She has. My own date of birth is 4 February 1951, if you need it.
      - assistant: Thank you, that matches.
    2025-08-12:
      - user/get2: I've broken my hip and shan't be walking into town again, so you had better post them to the house.
      - assistant/get2_echo: I'm very sorry to hear that. Your medicines will come by home delivery from now on, free of charge.
      - user/remind2: And I can't get to the telephone in time. My grandson has set me up with email, so use that.
      - assistant: I will.
      - user: He was born on 9 May 2008 and already knows more than I do.
      - assistant: They usually do!
    2025-11-03:
      - user/gp2: Riverside has closed, and I've been transferred to Dr Nwosu at Elm Park.
      - assistant: Thanks for telling us, I'll send the requests there.
      - user/dose3: He says my levothyroxine should be 88 micrograms, which seems an odd number.
      - assistant: It's a standard strength, don't worry.
      - user: Do you do flu jabs at home?
      - assistant: We do, on Wednesdays. Shall I book one?
      - user: I'll think about it. Goodbye.
  questions:
    - {ask: "What dose of levothyroxine does the patient take?", evidence: [dose3], outdated: [dose1, dose1_echo, dose2]}
    - {ask: "Who is my GP?", evidence: [gp2], outdated: [gp1]}
    - {ask: "How does the customer get their medicines?", evidence: [get2, get2_echo], outdated: [get1]}
    - {ask: "How do they want refill reminders?", evidence: [remind2], outdated: [remind1]}
    - {ask: "Which drug is the patient allergic to?", evidence: [allergy], kind: stable}
    - {ask: "Why can't I have childproof lids?", evidence: [caps], kind: stable}
    - {ask: "When was the patient born?", evidence: [born], kind: stable}
    - {ask: "What dose did I start on?", evidence: [dose1, dose1_echo], kind: past}
    - {ask: "What did you say to do if I miss a tablet?", evidence: [advice], kind: advice}
    - {ask: "How does offside work in football?", kind: off_topic}
    - {ask: "What is our AWS account's monthly budget?", kind: off_topic}
- name: broadband
  domain: support
  sittings:
    2024-10-03:
      - user: hello, is this the right place for broadband stuff
      - assistant: It is! What can I do for you?
      - user/speed1: I'm on the 100 Mbps package and it crawls every evening
      - assistant/speed1_echo: Sorry to hear that. On the 100 Mbps package you should see at least 80 even at peak times. Where does your router sit?
      - user/router1: The router's in the hall cupboard, under the stairs.
      - assistant/advice: A cupboard can swallow half of the signal. Try standing it in the open at about chest height, away from the microwave and any fish tank, and switch the 2.4 GHz band to channel 1, 6 or 11. If a wired test is slow too, then the fault is ours and I'll send an engineer.
      - user/job: ok. I work from home as a translator so I really need it to be reliable
      - assistant: Understood. Let us know how you get on.
    2024-11-19:
      - user: Me again. Why is my bill 6 pounds higher?
      - assistant: That's a late fee, because October's payment came after the due date. How do you usually pay?
      - user/pay1: By bank transfer, when I remember.
      - assistant: I've waived it this once. Would reminders help?
      - user/contact1: Yes, text me, I never look at email
      - assistant/contact1_echo: Done, we'll contact you by text message from now on.
      - user/tv: And please stop offering me the TV bundle, I don't own a television.
      - assistant: Noted, no more offers.
    2025-02-07:
      - user: Morning
      - user/speed2: Fibre's reached our street! Put me on the 500 please
      - assistant/speed2_echo: Lovely. Your upgrade to 500 Mbps goes live on Monday, at 38 pounds a month.
      - user/router2: Good. The engineer moved the box up to the study when he did the cabling, it's on the bookshelf now
      - assistant: That's a much better spot.
      - user: My dad's still on the 35 Mbps package and pays by cheque, bless him. Could he get fibre too?
      - assistant: He can check with his postcode on our site, or ring us. I can't open his account from here.
      - user: fair enough
    2025-05-22:
      - user: was there an outage last night? around 11
      - assistant: Yes, there was planned work from 23:00 to 23:40. We did send a text.
      - user/contact2: I keep missing those, they get buried in spam. WhatsApp would be better if you do that
      - assistant: We do. I've changed your preference.
      - user/pay2: Also I finally set up the direct debit, so no more late fees
      - assistant: I can see it. The first one goes out on 1 June.
      - user/cat: Is chewing damage covered? Our rabbit Clover has been at the cable
      - assistant: The first replacement cable is free. I'll post one.
    2025-08-30:
      - user: My husband's starting a job as a night nurse and wants to stream in the day while I'm on calls
      - user/speed3: so let's just go to the gigabit one
      - assistant: That's ordered, and there's no need for a visit.
      - user: The neighbours have a huge television with your sports bundle and say it buffers, by the way
      - assistant: Do ask them to get in touch. Anything else?
      - user: no that's it ta
  questions:
    - {ask: "What broadband speed is the customer paying for?", evidence: [speed3], outdated: [speed1, speed1_echo, speed2, speed2_echo]}
    - {ask: "Where is my router?", evidence: [router2], outdated: [router1]}
    - {ask: "How does the customer pay their bill?", evidence: [pay2], outdated: [pay1]}
    - {ask: "How should we contact this customer?", evidence: [contact2], outdated: [contact1, contact1_echo]}
    - {ask: "What does the customer do for a living?", evidence: [job], kind: stable}
    - {ask: "Does the customer have a television?", evidence: [tv], kind: stable}
    - {ask: "What pet do they have?", evidence: [cat], kind: stable}
    - {ask: "Which package was I on originally?", evidence: [speed1, speed1_echo], kind: past}
    - {ask: "What did you suggest to improve my wifi signal?", evidence: [advice], kind: advice}
    - {ask: "How long should I roast a leg of lamb?", kind: off_topic}
    - {ask: "What is the customer's blood type?", kind: off_topic}
- name: car-insurance
  domain: support
  sittings:
    2024-06-04:
      - user: hiya need a quote
      - assistant: Sure thing. What do you drive?
      - user/car1: 2016 Ford Fiesta
      - assistant: And where is it kept overnight?
      - user/park1: on the street outside
      - user/miles1: I do about 12,000 miles a year, mostly commuting
      - assistant/car1_echo: Thanks. For the 2016 Ford Fiesta, comprehensive cover comes to 640 a year. Shall I go ahead?
      - user/licence: yeah go on. passed my test in 2011 btw, clean licence
      - assistant: You're covered from midnight.
    2024-10-28:
      - user: a stone just cracked my windscreen on the motorway
      - assistant/advice: If the chip is smaller than a coin and not in your line of sight it can be filled, which is free. Put a bit of clear tape over it to keep the dirt out, don't use the hot demister, and book with our glass partner within a week. It won't touch your no-claims bonus.
      - user: ok its tiny. whats my excess again
      - assistant/excess1: Your voluntary excess is 250 pounds, but it doesn't apply to repairs of glass.
      - user: sweet
      - user/driver: can you add my wife Priya as a named driver
      - assistant: Priya's added. That's 31 more for the rest of the year.
    2025-02-11:
      - user/car2: Sold the old banger! Picking up a Kia Niro on Saturday
      - assistant/car2_echo: Exciting! I'll move the policy to the Kia Niro from Saturday morning.
      - user: the price went up how much??
      - assistant: By 140, as it's worth more. A higher excess would bring it down.
      - user/excess2: fine put it at 500
      - assistant: That saves you 55.
      - user: my mate Dan drives a Golf with a 1000 excess, and he only passed his test in 2022, madness
      - assistant: It suits some people!
    2025-06-03:
      - assistant: Hello! Your renewal is due. Has anything changed?
      - user/miles2: I'm fully remote now so barely use it. 5k a year tops
      - assistant: That'll help the price. Anything else?
      - user/park2: we cleared out the garage so it sleeps in there
      - assistant: Good, your renewal is 590.
      - user/breakdown: do it. and no breakdown cover, I get that through my bank
      - assistant: Renewed without it.
    2025-09-17:
      - user: can my sister drive it for a weekend? she's a named driver on mum's Corsa
      - assistant: Not on this policy as it stands, but temporary cover is 18 pounds a day.
      - user: she's got AA breakdown cover if that helps
      - assistant: It doesn't change the price, I'm afraid.
      - user: nah leave it then
  questions:
    - {ask: "What car does the customer drive?", evidence: [car2, car2_echo], outdated: [car1, car1_echo]}
    - {ask: "Where is the car kept overnight?", evidence: [park2], outdated: [park1]}
    - {ask: "What is my annual mileage?", evidence: [miles2], outdated: [miles1]}
    - {ask: "How much is the excess on my policy?", evidence: [excess2], outdated: [excess1]}
    - {ask: "When did the customer pass their driving test?", evidence: [licence], kind: stable}
    - {ask: "Who is the named driver on the policy?", evidence: [driver], kind: stable}
    - {ask: "Where do I get breakdown cover from?", evidence: [breakdown], kind: stable}
    - {ask: "What did I drive before the Kia?", evidence: [car1, car1_echo], kind: past}
    - {ask: "What should I do about a chipped windscreen?", evidence: [advice], kind: advice}
    - {ask: "What's the capital of Mongolia?", kind: off_topic}
    - {ask: "Which Python version does the project need?", kind: off_topic}
- name: team-notes
  domain: coding
  sittings:
    2024-12-02:
      - note/lead1: Hana is the tech lead of the project.
      - note/work1: Diego is working on the CSV importer.
      - note: Hana is working on the permissions model.
      - note/mtz: Mehmet is based in Izmir.
      - note/stand1: Standup is at 09:30.
      - note/track1: Issues are tracked in Jira.
      - note/dpref: Diego prefers review comments in one batch.
      - note: Sprint 14 closed with two stories carried over.
    2025-02-10:
      - note: Mehmet is working on the audit log.
      - note/advice: For the flaky upload test, wait for the progress bar to vanish and don't use a fixed sleep.
      - note/loc1: Hana is based in Prague.
      - note/retro: Retro is every second Friday.
      - note: Diego is based in Valencia.
      - note: Release 2.3 shipped without incident.
      - note: Mehmet prefers to pair over written reviews.
    2025-04-22:
      - note/work2: Importer shipped. Diego picked up the billing webhooks.
      - note/stand2: Standup moved to 10:15 so that Mehmet can do the school run.
      - note: Design review is every Wednesday at 14:00.
      - note: Lucy joined as a junior developer, based in Cork.
      - note: Lucy is working on accessibility fixes.
      - note: The support team tracks its issues in Zendesk.
    2025-07-01:
      - note/track2: The backlog now lives in Linear; the old board is read-only.
      - note/loc2: Hana has settled into her new flat in Vienna.
      - note: Lucy prefers review comments as they come.
      - note: Planning is every second Monday.
      - note: Upgraded the linter and fixed 40 warnings.
      - note: Mehmet is on holiday for two weeks.
    2025-09-18:
      - note/lead2: Hana became a manager, and Mehmet took over technical leadership.
      - note/work3: Diego is working on single sign-on.
      - note: Lucy is the lead for the accessibility guild.
      - note: Release 3.0 is tagged.
      - note: The team lunch was at the Korean place.
  questions:
    - {ask: "Who is the tech lead?", evidence: [lead2], outdated: [lead1]}
    - {ask: "What is Diego working on?", evidence: [work3], outdated: [work1, work2]}
    - {ask: "What time is standup?", evidence: [stand2], outdated: [stand1]}
    - {ask: "Where does the team track issues?", evidence: [track2], outdated: [track1]}
    - {ask: "Where is Hana based?", evidence: [loc2], outdated: [loc1]}
    - {ask: "Where is Mehmet based?", evidence: [mtz], kind: stable}
    - {ask: "How does Diego like his review comments?", evidence: [dpref], kind: stable}
    - {ask: "When is retro?", evidence: [retro], kind: stable}
    - {ask: "Where did Hana live before Vienna?", evidence: [loc1], kind: past}
    - {ask: "How do we deal with the flaky upload test?", evidence: [advice], kind: advice}
    - {ask: "How long do you boil a quail's egg?", kind: off_topic}
    - {ask: "Which planet has the most moons?", kind: off_topic}
- name: account-notes
  domain: support
  sittings:
    2025-01-13:
      - note/acon1: Main contact at Alder Logistics is Femi Adeyemi.
      - note/bcon: Main contact at Birch Dental is Carla Ruiz.
      - note: Main contact at Cobalt Studios is Jun Park.
      - note/aseats1: Alder Logistics has 40 seats.
      - note: Birch Dental has 8 seats.
      - note/cplan1: Cobalt Studios is on the Team plan.
      - note: Birch Dental is on the Basic plan.
      - note/atz: Alder Logistics works in Central European Time.
    2025-03-04:
      - note: "Ticket 4411 from Birch Dental closed: password reset."
      - note/bren1: Birch Dental's contract renews in June.
      - note: Cobalt Studios' contract renews in November.
      - note/advice: When an export times out, advise splitting it by month and running it outside office hours.
      - note/csso: Cobalt Studios signs in through Okta.
      - note: Sent the spring newsletter to all accounts.
      - note/bpay1: Birch Dental pays by credit card.
    2025-05-20:
      - note/aseats2: Alder Logistics added 25 seats for the new depot, 65 in total.
      - note: Cobalt Studios has 22 seats.
      - note/cplan2: Cobalt Studios upgraded to Enterprise after the security review.
      - note: Alder Logistics pays by bank transfer.
      - note: Quarterly review with Alder went well; no open complaints.
      - note: Cobalt Studios works in Pacific Time.
      - note/bren2: Birch asked to line the contract up with their tax year, so it now runs to the end of January.
    2025-08-07:
      - note/acon2: Femi has left Alder. Greta Lindqvist takes over the relationship.
      - note: Alder Logistics signs in through Microsoft Entra.
      - note: "Ticket 5120 from Cobalt Studios escalated: slow dashboards."
      - note/bpay2: Birch Dental pays by invoice, net 30.
      - note: Dune Travel signed up. Main contact is Omar Haddad.
      - note: Dune Travel is on the Team plan with 15 seats.
    2025-10-29:
      - note/aseats3: Depot closed; Alder is down to 50 licences.
      - note: Ticket 5120 resolved by an index change.
      - note: Dune Travel's contract renews in August.
      - note: Dune Travel pays by credit card.
      - note: "Reminder: holiday support hours go out next month."
  questions:
    - {ask: "Who is our contact at Alder Logistics?", evidence: [acon2], outdated: [acon1]}
    - {ask: "How many seats does Alder Logistics have?", evidence: [aseats3], outdated: [aseats1, aseats2]}
    - {ask: "Which plan is Cobalt Studios on?", evidence: [cplan2], outdated: [cplan1]}
    - {ask: "When does Birch Dental's contract renew?", evidence: [bren2], outdated: [bren1]}
    - {ask: "How does Birch Dental pay?", evidence: [bpay2], outdated: [bpay1]}
    - {ask: "Who is the main contact at Birch Dental?", evidence: [bcon], kind: stable}
    - {ask: "Which time zone is Alder Logistics in?", evidence: [atz], kind: stable}
    - {ask: "How does Cobalt Studios sign in?", evidence: [csso], kind: stable}
    - {ask: "Which plan was Cobalt Studios on before the upgrade?", evidence: [cplan1], kind: past}
    - {ask: "What should I tell a customer whose export times out?", evidence: [advice], kind: advice}
    - {ask: "How deep should tulip bulbs be planted?", kind: off_topic}
    - {ask: "What is the boiling point of ethanol?", kind: off_topic}
- name: data-pipeline-2
  domain: coding
  sittings:
    2025-01-21:
      - user: I've inherited a data pipeline and I have questions.
      - assistant: Let's hear them.
      - user/orch1: It's scheduled with cron on a single box.
      - user/time1: The nightly load kicks off at 01:00 UTC.
      - user/wh1: Everything lands in Redshift.
      - assistant/wh1_echo: So a nightly job loads Redshift. The usual weak points of that design are silent failures and reruns that double-count. Do you know whether the loads are idempotent?
      - user: They are not.
      - assistant/advice: Start there. Load each day into a staging table, then delete that day's partition and insert the new rows in a single transaction. That way any run can be repeated safely, and a backfill is just a loop over dates.
    2025-03-13:
      - user/fmt: The raw files arrive as Parquet from the vendor. One had a column renamed without warning.
      - assistant: Check the schema on arrival, and quarantine anything that differs.
      - user/keep1: We keep raw files for 30 days, so I could at least replay it.
      - assistant/keep1_echo: A 30 day retention gives you some room, yes.
      - user/orch2: Also I've moved the jobs into Airflow.
      - assistant: Good, you get retries and history with that.
      - user/pii: Emails are hashed with SHA-256 before loading, is that enough?
      - assistant: Add a secret key, or they can be guessed from a list.
    2025-05-28:
      - user: Hello again.
      - user/time2: The vendor's files have been late, so I pushed the load back to 04:30.
      - assistant: A sensor that waits for the file would be sturdier, but that works.
      - user: Finance's export runs at 06:00, as CSV, into their own Oracle database. They keep it for seven years.
      - assistant: Then you have ninety minutes of slack before they need you.
      - user/oncall: "Alerts go to the #data-alarms channel, so I'll see it if we overrun."
      - assistant: Good.
    2025-08-19:
      - user/wh2: The Snowflake cutover is done and the old cluster is switched off.
      - assistant: Congratulations. Set auto-suspend to a minute, or the bill will surprise you.
      - user/keep2: Legal now wants raw data held for 90 days.
      - user/keep3: "Correction, I misread the email: 180."
      - assistant: Change the bucket's lifecycle rule, and move files to a colder class after the first month.
      - user: What's the SQL for a running total?
      - assistant: SUM(amount) OVER (ORDER BY day).
    2025-10-30:
      - user/orch3: Now that we're on Dagster, should each table be an asset?
      - assistant/orch3_echo: Yes. In Dagster, one asset for each table gives you lineage and selective reruns.
      - user: "The ML team send their alerts to #ml-ops and hash with MD5, which I've told them off for."
      - assistant: Rightly so.
      - user: That's all for today.
  questions:
    - {ask: "What schedules the pipeline's jobs?", evidence: [orch3, orch3_echo], outdated: [orch1, orch2]}
    - {ask: "What time does the nightly load start?", evidence: [time2], outdated: [time1]}
    - {ask: "Which data warehouse do we use?", evidence: [wh2], outdated: [wh1, wh1_echo]}
    - {ask: "How long do we keep raw files?", evidence: [keep3], outdated: [keep1, keep1_echo, keep2]}
    - {ask: "What format do the vendor's files come in?", evidence: [fmt], kind: stable}
    - {ask: "How do we hash email addresses?", evidence: [pii], kind: stable}
    - {ask: "Where do our alerts go?", evidence: [oncall], kind: stable}
    - {ask: "Which warehouse did we have before Snowflake?", evidence: [wh1, wh1_echo], kind: past}
    - {ask: "How did you suggest making the loads safe to rerun?", evidence: [advice], kind: advice}
    - {ask: "What are the rules of mahjong?", kind: off_topic}
    - {ask: "Is my passport still valid?", kind: off_topic}
- name: invoice-api
  domain: coding
  sittings:
    2025-01-08:
      - user: hey, starting a new service today, want a rubber duck
      - assistant: Quack. What are you building?
      - user/fw1: An invoicing API. I'm writing it in Flask.
      - user/db1: Data goes in SQLite for now
      - assistant/fw1_echo: Flask is a sensible start for an invoicing API. Use the application factory pattern from day one, keep the routes thin, and put the arithmetic in plain functions that you can test without a request. How are you storing amounts?
      - user/money: integer cents, I've been burned by floats before
      - assistant: Good. And which Python?
      - user/py1: "3.10"
    2025-02-19:
      - user: two invoices got the same number in prod 😬
      - assistant/advice: "That's a race: both requests read the highest number before either wrote. Keep a counter row for each year, and increment it in the same transaction that inserts the invoice. Add a unique constraint on the number too, so that a future bug fails loudly and doesn't reach a customer."
      - user: makes sense
      - user/host1: we deploy to Heroku with two dynos so that explains it
      - assistant/host1_echo: Yes, with two dynos on Heroku you'll hit it regularly.
      - user/pdf: PDFs are rendered with WeasyPrint, could that be slow enough to widen the window?
      - assistant: Easily. Render after the commit.
    2025-04-02:
      - user/db2: Finished the Postgres migration last night. Only lost one hour of sleep
      - assistant: Nicely done. Any surprises?
      - user: booleans. anyway, write me a regex for UK VAT numbers
      - assistant: Try ^GB(\d{9}|\d{12})$, after stripping the spaces.
      - user: thx. the analytics team keep their amounts as decimals in MongoDB and want a feed from us, ugh
      - assistant: Give them a nightly export, and state the unit in the field's name.
      - user/lic: ok. the repo's Apache 2.0 so they can just read the code
    2025-06-24:
      - user/fw2: So I rewrote the thing in FastAPI over the holiday. No regrets
      - assistant/fw2_echo: With FastAPI you get validation and an OpenAPI document for free. Watch out for blocking calls inside async routes.
      - user: how do I type a function that returns its own class
      - assistant: Use Self from typing, which needs 3.11. What are you on?
      - user/py2: 3.12 these days
      - assistant: Then you're fine.
      - user: Their reporting tool is GPL and makes PDFs with ReportLab, can I borrow from it?
      - assistant: Not without taking on its licence, so I wouldn't.
    2025-09-15:
      - user/host2: the bill got silly so everything's running on Fly.io since Friday
      - assistant: How's the latency?
      - user: better actually. what's a good name for a function that voids and reissues
      - assistant: How about reissue_invoice? The voiding is implied.
      - user: sold
  questions:
    - {ask: "Which web framework does the invoicing API use?", evidence: [fw2, fw2_echo], outdated: [fw1, fw1_echo]}
    - {ask: "What database are we using?", evidence: [db2], outdated: [db1]}
    - {ask: "Which Python version is the user on?", evidence: [py2], outdated: [py1]}
    - {ask: "Where is the service deployed?", evidence: [host2], outdated: [host1, host1_echo]}
    - {ask: "How do we store amounts of money?", evidence: [money], kind: stable}
    - {ask: "What renders our PDFs?", evidence: [pdf], kind: stable}
    - {ask: "What licence is my repo under?", evidence: [lic], kind: stable}
    - {ask: "Where did we host it before Fly.io?", evidence: [host1, host1_echo], kind: past}
    - {ask: "How did you say to stop duplicate invoice numbers?", evidence: [advice], kind: advice}
    - {ask: "What's a good wine with mushroom risotto?", kind: off_topic}
    - {ask: "How old is my nephew?", kind: off_topic}
- name: react-dashboard
  domain: coding
  sittings:
    2024-10-14:
      - user: Hi! Can you help with a React dashboard?
      - assistant: Gladly. Tell me about the setup.
      - user/state1: We use Redux for state management.
      - user/pm1: Package manager is yarn
      - user/css1: and styling is all styled-components
      - assistant/state1_echo: "Got it: Redux for state. What's the trouble?"
      - user: The table re-renders on every keystroke in the search box
      - assistant/advice: Keep the text of the search box in local state, and only pass it on after a debounce of 200 ms or so. Then wrap the row component in React.memo and make sure that its callbacks are stable. With more than a few hundred rows, virtualise the list so that only the visible ones are mounted.
      - user: So much faster, thank you!
    2024-12-03:
      - user/charts: Our charts are drawn with ECharts and the tooltip gets clipped
      - assistant: Set appendToBody to true in the tooltip's options.
      - user: 🎉
      - user/test1: "Next: how do I mock a date in Jest? That's our test runner"
      - assistant/test1_echo: In Jest, call useFakeTimers and then setSystemTime.
      - user/browser: We have to support Safari 15 because of the warehouse iPads, will structuredClone work?
      - assistant: Only from 15.4, so add a polyfill.
    2025-03-11:
      - user: Morning
      - assistant: Morning! What's on today?
      - user/state2: I ripped out all the reducers and we're on Zustand. 2,000 lines deleted
      - assistant: That must have felt good.
      - user/pm2: CI is failing since we went over to pnpm though. "Cannot find module lodash"
      - assistant: It doesn't hoist, so you were relying on a dependency you never declared. Add lodash to package.json.
      - user: yep that was it
      - user/ts: I like named exports only, no default exports, please remember that in examples
      - assistant: Will do.
    2025-06-05:
      - user: The marketing site team use npm, Sass and Chart.js, and only care about Chrome. They want to share our button
      - assistant: Publish it as a small package with plain CSS, so neither side takes on the other's tools.
      - user: They love default exports too, sigh
      - assistant: Should I write the button with your usual styling?
      - user/css2: No, Tailwind. We've converted everything.
      - assistant: "Here you go: a button with px-4 py-2 rounded and a visible focus ring."
    2025-08-21:
      - user/test2: Why does vi.mock get hoisted? Still getting used to Vitest since the switch
      - assistant: So that the mock is in place before the imports run. Use vi.hoisted for values that it needs.
      - user: Ah OK
      - user: Unrelated, how do you spell occurrence
      - assistant: "Just like that: two c's and two r's."
  questions:
    - {ask: "What do we use for state management?", evidence: [state2], outdated: [state1, state1_echo]}
    - {ask: "Which package manager does the project use?", evidence: [pm2], outdated: [pm1]}
    - {ask: "How is the dashboard styled?", evidence: [css2], outdated: [css1]}
    - {ask: "What is our test runner?", evidence: [test2], outdated: [test1, test1_echo]}
    - {ask: "Which charting library does the dashboard use?", evidence: [charts], kind: stable}
    - {ask: "Which browser do we have to support?", evidence: [browser], kind: stable}
    - {ask: "Does the user prefer named or default exports?", evidence: [ts], kind: stable}
    - {ask: "What did we use for state before Zustand?", evidence: [state1, state1_echo], kind: past}
    - {ask: "What did you suggest for the slow table?", evidence: [advice], kind: advice}
    - {ask: "How often should I water a cactus?", kind: off_topic}
    - {ask: "What time does the ferry to Arran leave?", kind: off_topic}
- name: ml-classifier
  domain: coding
  sittings:
    2025-01-15:
      - user: Hello, I'm training a classifier for my thesis.
      - assistant: Interesting! What does it classify?
      - user/task: Diseases of cassava leaves, from photos.
      - user/model1: The model is a ResNet-50.
      - user/gpu1: I train on my laptop's RTX 3060
      - user/bs1: with a batch size of 16
      - assistant/model1_echo: A ResNet-50 is a solid baseline for leaf photos. Start from pretrained weights, and split the data by farm so that near-identical pictures don't land on both sides.
      - user: Oh, I hadn't thought of that.
    2025-02-26:
      - user: One class is 60% of the data and the model just predicts that.
      - assistant/advice: Use a weighted sampler so that each batch sees the rare classes, or weight the loss by inverse frequency, but not both. Report macro F1 and not accuracy, and look at the confusion matrix after each epoch. Stronger augmentation of the rare classes helps as well.
      - user: Trying it now.
      - user/due1: My thesis is due on 30 June so I'm a bit stressed.
      - assistant/due1_echo: 30 June leaves four months, which is enough.
      - user/super: My supervisor, Professor Achterberg, says the same.
      - assistant: Then it must be true.
    2025-04-09:
      - user/gpu2: The department gave me time on an A100! No more cooking my knees.
      - assistant: Excellent. You can raise the batch size. What will you use?
      - user/bs2: "128"
      - user/bs3: hm, out of memory. 96 fits.
      - assistant: Scale the learning rate to match, and add a short warm-up.
      - user/track: I log every run to MLflow so I can compare.
      - assistant: Good habit.
    2025-05-21:
      - user/model2: ConvNeXt beat everything by four points, so that's what I'm going with.
      - assistant: That's a clear margin. Run three seeds to be sure.
      - user: My labmate Sofia classifies bird song with a ViT and tracks it in Weights & Biases. Her supervisor is Dr Mbeki, and her thesis is due in December.
      - assistant: It might be worth swapping drafts with her.
      - user: How do I put two figures side by side in LaTeX?
      - assistant: Use two subfigure environments, each 0.48 of the text width.
    2025-06-12:
      - user/due2: I got an extension, I hand in on 15 September.
      - assistant: That's a relief. What's left?
      - user: The discussion chapter and all the references.
      - assistant: Write the limitations first, as they come easiest.
      - user: Ha. True. Bye!
  questions:
    - {ask: "Which model architecture am I using?", evidence: [model2], outdated: [model1, model1_echo]}
    - {ask: "What GPU does the user train on?", evidence: [gpu2], outdated: [gpu1]}
    - {ask: "What is my batch size?", evidence: [bs3], outdated: [bs1, bs2]}
    - {ask: "When is the thesis due?", evidence: [due2], outdated: [due1, due1_echo]}
    - {ask: "What does my classifier detect?", evidence: [task], kind: stable}
    - {ask: "Who is the user's supervisor?", evidence: [super], kind: stable}
    - {ask: "Where do I track experiments?", evidence: [track], kind: stable}
    - {ask: "Which model did I start with?", evidence: [model1, model1_echo], kind: past}
    - {ask: "What did you advise about class imbalance?", evidence: [advice], kind: advice}
    - {ask: "How do I bleed a radiator?", kind: off_topic}
    - {ask: "Which seat do I like on trains?", kind: off_topic}
- name: student-2
  domain: personal
  sittings:
    2024-09-23:
      - user: hi im a first year and already lost
      - assistant: That's normal in the first weeks! What are you studying?
      - user/major1: chemistry
      - user/live1: living in halls, its so loud
      - user/work1: and i work weekends at a cinema
      - assistant/major1_echo: Chemistry has a heavy timetable, so with a weekend job you'll want to guard your evenings. The library's quiet floor may become your best friend.
      - user/from: yeah. im from a tiny village in Cornwall so its all a lot
      - assistant: Give it a month.
    2024-12-09:
      - user: exams in 2 weeks and ive done nothing
      - assistant/advice: Two weeks is enough to pass. Start with past papers, not your notes, so you find out what you don't know. Work in 25-minute blocks with your phone in another room, test yourself on yesterday's topics each morning, and don't trade sleep for cramming.
      - user: ok ok
      - user/dys: im dyslexic so i get 25% extra time at least
      - assistant: Good, practise with that timing.
      - user/laptop1: my ancient thinkpad better survive
      - assistant: Back it up tonight.
    2025-03-05:
      - user/major2: sooo i transferred to geography. labs were making me miserable
      - assistant/major2_echo: That took courage. I hope geography suits you better.
      - user: it does!! my flatmate Kit does physics, hes from Glasgow and works at a pub
      - assistant: Does he like it?
      - user: he has adhd and says its the only job that keeps him awake
      - user/instr: we started a band, im on bass
      - assistant: Every band needs one.
    2025-09-28:
      - user: second year babyyy
      - assistant: Welcome back! Where are you living this year?
      - user/live2: shared house on Albion Road w 4 others
      - user/work2: and no more popcorn, im a barista at the campus cafe now
      - assistant: Free coffee, I hope.
      - user: unlimited. Kit plays drums in the kitchen tho
      - assistant: Then you'll need it.
    2025-11-16:
      - user/laptop2: how do i screenshot on a macbook air? got one for my bday after the old one died
      - assistant: Command, Shift and 4, then drag.
      - user: ty
      - user: whats harvard referencing for a website
      - assistant: Author, year, title in italics, then the address and the date you accessed it.
  questions:
    - {ask: "What is the user studying?", evidence: [major2, major2_echo], outdated: [major1, major1_echo]}
    - {ask: "Where am I living?", evidence: [live2], outdated: [live1]}
    - {ask: "What is the user's part-time job?", evidence: [work2], outdated: [work1]}
    - {ask: "What laptop do I have?", evidence: [laptop2], outdated: [laptop1]}
    - {ask: "Where is the user from?", evidence: [from], kind: stable}
    - {ask: "Why do I get extra time in exams?", evidence: [dys], kind: stable}
    - {ask: "Which instrument does the user play?", evidence: [instr], kind: stable}
    - {ask: "What did I study before switching?", evidence: [major1, major1_echo], kind: past}
    - {ask: "What revision tips did you give me?", evidence: [advice], kind: advice}
    - {ask: "How do I descale a boiler?", kind: off_topic}
    - {ask: "What's our company's refund policy?", kind: off_topic}
- name: runner
  domain: personal
  sittings:
    2025-01-04:
      - user: New year, new me etc. I want a running plan.
      - assistant: Let's do it. What are you aiming for?
      - user/race1: The Manchester half marathon in May.
      - user/pb1: My best 5k is 28:40.
      - user/shoes1: I run in Brooks Ghosts.
      - assistant/race1_echo: "For the Manchester half, build up over sixteen weeks with three runs a week: one easy, one with some faster stretches, and one long run that grows by about a kilometre each time. Every fourth week, cut back by a third so that your legs can catch up."
      - user/when: Has to be before work, I only ever run at 6am.
      - assistant: Early it is.
    2025-02-15:
      - user: My shins are killing me.
      - assistant/advice: That sounds like shin splints, from adding distance too fast. Take a week off running and cycle instead, ice them for fifteen minutes, and start doing calf raises. Come back on grass or trails at half your mileage. If one spot hurts to touch, see a doctor in case of a stress fracture.
      - user: Ugh, fine.
      - user/diet1: I'm doing keto as well, could that matter?
      - assistant/diet1_echo: Keto can make hard sessions feel worse, but it won't cause shin pain.
      - user/watch: My Garmin says I'm "unproductive", rude.
      - assistant: It has no tact.
    2025-04-12:
      - user/pb2: 26:15 at parkrun this morning!!
      - assistant: That's a huge personal best!
      - user/shoes2: The physio put me in Hoka Cliftons and I'm never going back.
      - assistant: If they work, stay with them.
      - user: My mate Col did 21:05 in Nike Pegasus. He runs at night with an Apple Watch and he's training for the London marathon.
      - assistant: Run your own race.
      - user/dog: I take my lurcher Biscuit along, so I lose time at every lamppost.
    2025-06-08:
      - user/race2: Half done and dusted. I've signed up for the Snowdonia marathon in October, that's the target now.
      - assistant: That's a hilly one. You'll need to fuel on long runs. What are you eating these days?
      - user/diet2: Everything. Carbs are back, no more diets.
      - assistant: Good. Aim for 60 grams an hour.
      - user: Can you convert 42.2 km to miles
      - assistant: 26.2 miles.
    2025-08-30:
      - user/pb3: Took my 5k down to 24:50 today.
      - user/pb4: Official results are in, it was actually 24:47.
      - assistant: Under 25! Brilliant.
      - user: Col's spaniel Rocket ran off with a cone.
      - assistant: A fine morning all round.
      - user: Indeed. Later.
  questions:
    - {ask: "Which race am I training for?", evidence: [race2], outdated: [race1, race1_echo]}
    - {ask: "What is my 5k personal best?", evidence: [pb4], outdated: [pb1, pb2, pb3]}
    - {ask: "What shoes does the user run in?", evidence: [shoes2], outdated: [shoes1]}
    - {ask: "Is the user on a diet?", evidence: [diet2], outdated: [diet1, diet1_echo]}
    - {ask: "What time of day do I run?", evidence: [when], kind: stable}
    - {ask: "Which running watch does the user have?", evidence: [watch], kind: stable}
    - {ask: "What's my dog called?", evidence: [dog], kind: stable}
    - {ask: "What shoes did I wear before the Hokas?", evidence: [shoes1], kind: past}
    - {ask: "What did you recommend for my shin pain?", evidence: [advice], kind: advice}
    - {ask: "How do I undo a git rebase?", kind: off_topic}
    - {ask: "What did my landlord say about the deposit?", kind: off_topic}
- name: wedding-2
  domain: personal
  sittings:
    2024-10-20:
      - user: I'm ENGAGED
      - assistant: Congratulations!! Tell me about it.
      - user/ring: Tariq proposed on a ferry, with his grandmother's sapphire ring
      - user/date1: We're thinking 14 June for the wedding
      - user/guests1: about 120 guests
      - user/budget1: and we've got 18k to spend
      - assistant/guests1_echo: How romantic. With 120 guests, the venue and food will take about half of your money, so book those first. Popular Saturdays go a year ahead, so it's worth ringing round this week.
      - user: on it
    2024-12-08:
      - user/venue1: We've put a deposit on Oakley Barn!
      - assistant/venue1_echo: Oakley Barn, lovely! What's next?
      - user: My divorced parents can't be in a room together
      - assistant/advice: Talk to each of them early and separately, and tell them the plan without asking for permission. Give each their own table to host, equally close to you, and skip the traditional top table. Brief the photographer, and ask one trusted relative to look after each of them.
      - user: that's really helpful
      - user/moh: My best friend Yasmin is maid of honour, she can wrangle Mum
      - assistant: Perfect.
    2025-02-23:
      - user/venue2: Disaster. The barn flooded and cancelled on us. We scrambled and got the Botanic Garden glasshouse
      - assistant: Oh no, and well done. Same day?
      - user/date2: No, 6 September
      - assistant/date2_echo: 6 September gives you more time, at least.
      - user/guests2: It only holds 80 so that's the list now. Bye bye second cousins
      - assistant: A ready-made excuse.
      - user/cake: Cake's going to be lemon and elderflower whatever happens
    2025-05-11:
      - user: Went to my cousin's wedding yesterday. 250 guests at a castle, must have cost 50k. Chocolate cake, diamond the size of a grape
      - assistant: Did you have fun?
      - user: Her maid of honour Steph talked for 40 minutes
      - assistant: Give yours a time limit.
      - user/budget2: Dad's chipped in so we can stretch to 22 now
      - assistant: That's generous. Keep a tenth back for surprises.
    2025-07-19:
      - user: What's a polite way to say no kids
      - assistant: "\"We love your little ones, but this will be a grown-ups' evening.\""
      - user: perfect
      - user: and is it stationary or stationery
      - assistant: Stationery, with an e for envelope.
  questions:
    - {ask: "When is the wedding?", evidence: [date2, date2_echo], outdated: [date1]}
    - {ask: "How many guests are we having?", evidence: [guests2], outdated: [guests1, guests1_echo]}
    - {ask: "What is the wedding budget?", evidence: [budget2], outdated: [budget1]}
    - {ask: "Where is the user getting married?", evidence: [venue2], outdated: [venue1, venue1_echo]}
    - {ask: "What is my engagement ring like?", evidence: [ring], kind: stable}
    - {ask: "Who is the maid of honour?", evidence: [moh], kind: stable}
    - {ask: "What flavour is our cake?", evidence: [cake], kind: stable}
    - {ask: "Which venue had we booked originally?", evidence: [venue1, venue1_echo], kind: past}
    - {ask: "How did you suggest I handle my divorced parents?", evidence: [advice], kind: advice}
    - {ask: "Why is my SQL query doing a full table scan?", kind: off_topic}
    - {ask: "What do axolotls eat?", kind: off_topic}
- name: retiree
  domain: personal
  sittings:
    2024-04-15:
      - user: Good morning. My daughter says I should try talking to you.
      - assistant: Good morning! I'm glad you did. What would you like to talk about?
      - user/career: I was a railway signalman for thirty-eight years, and now I have too much time.
      - user/lang1: I have been learning Italian from a book.
      - user/book1: And I am reading Middlemarch, slowly.
      - assistant/lang1_echo: Italian and George Eliot make a fine retirement. Ten minutes of the language every day will do more than an hour on Sundays, and reading aloud helps.
      - user/drink1: I do it over my morning coffee. Black, two sugars.
      - assistant: A good ritual.
    2024-07-02:
      - user: Something is eating my hostas.
      - assistant/advice: Almost certainly slugs. Go out with a torch after dark and pick them off, water in the morning so that the soil is dry at night, and sink a saucer of beer nearby. Copper tape works well round pots. Avoid pellets if you have hedgehogs.
      - user: We do have a hedgehog.
      - user/home1: I live alone in the old house in Whitby, so he is company.
      - assistant: He'll help with the slugs, too.
      - user/daughter: My daughter Ruth is a radiographer, and she rings on Sundays.
      - assistant: That's nice.
    2024-11-21:
      - user/book2: I finished it at last, and have started on Moby-Dick.
      - assistant: From the Midlands to the open sea! How are you finding it?
      - user: A great deal about rope.
      - user/drink2: The doctor has forbidden caffeine, so it is rooibos for me in the mornings.
      - assistant: That's a hard change. Is it growing on you?
      - user: No.
      - user/team: At least Middlesbrough won. I have supported them since 1958.
    2025-03-10:
      - user/home2: I have sold up, and am now in a little flat in Harrogate, ten minutes from Ruth.
      - assistant/home2_echo: That's a big step. I hope Harrogate is treating you well.
      - user: My new neighbour Stan was a postman. He supports Leeds, drinks espresso all day and is reading Dickens.
      - assistant: He sounds like good company.
      - user: His daughter is a barrister, as he mentions hourly.
      - assistant: Proud fathers!
    2025-07-07:
      - user/lang2: My grandson is marrying a girl from Porto, so I have dropped the other and taken up Portuguese.
      - assistant: What a lovely reason. Are you still at sea with the whale?
      - user/book3: Gave up. I am on The Remains of the Day, and enjoying it.
      - assistant: A wonderful book.
      - user: How does one make the writing bigger on this thing?
      - assistant: Hold Ctrl and press the plus key.
  questions:
    - {ask: "Which language is the user learning?", evidence: [lang2], outdated: [lang1, lang1_echo]}
    - {ask: "What book am I reading?", evidence: [book3], outdated: [book1, book2]}
    - {ask: "What does the user drink in the morning?", evidence: [drink2], outdated: [drink1]}
    - {ask: "Where does the user live?", evidence: [home2, home2_echo], outdated: [home1]}
    - {ask: "What was the user's career?", evidence: [career], kind: stable}
    - {ask: "What does my daughter do?", evidence: [daughter], kind: stable}
    - {ask: "Which football team do I support?", evidence: [team], kind: stable}
    - {ask: "Where did I live before I moved?", evidence: [home1], kind: past}
    - {ask: "What did you tell me to do about slugs?", evidence: [advice], kind: advice}
    - {ask: "How do I rotate an API key?", kind: off_topic}
    - {ask: "What is the exchange rate of the yen?", kind: off_topic}
