# Chats in which facts change: invented and model-labelled. The ranking is fitted on these, never on held_out.yaml.
# A turn is `role: text`, or `role/label: text`. A question names the turns with its `evidence`, and any that are
# `outdated`. Its `kind` is `current` (the default), `past`, `stable`, `advice` or `off_topic`.
# A label that ends in `_echo` marks an assistant's turn that repeats the fact. Role `note` is an agent's own note.
- name: meal-kit
  domain: support
  sittings:
    2025-01-09:
      - user: Hi there
      - assistant: Hello! How can I help you today?
      - user/city1: I live in Bristol and I'd like to check that you deliver here.
      - assistant: We do deliver to Bristol, on Tuesdays and Fridays. Which day suits you?
      - user/day1: Friday please.
      - assistant: Friday it is. Do you have any allergies that we should know about?
      - user/allergy1: I'm allergic to shellfish.
      - assistant: Thanks, I've noted the shellfish allergy. Which plan would you like?
      - user/plan1: I'll take the two-person plan.
      - assistant: You're all set on the two-person plan. Anything else?
      - user: No thanks!
    2025-03-02:
      - user: My box arrived with a leaking ice pack.
      - assistant/advice: Sorry about that. Throw away any meat that feels warm, and photograph the box so that we can credit you.
      - user: Will do, cheers.
      - user/plan2: Also, my sister's staying with us for good, so bump us up to the family box.
      - assistant: Done. You'll be billed the difference next week.
    2025-06-17:
      - user/city2: We've just moved to Leeds, can you update the address?
      - assistant: Of course. In that area the van comes on Mondays or Thursdays. Which do you prefer?
      - user/day2: Thursday works.
      - assistant: Great, that's booked.
    2025-09-05:
      - user/allergy2: I had proper testing done and it turns out shellfish is fine. It's sesame that I react to.
      - assistant: Understood, I have updated your dietary notes.
      - user/pet: By the way, leave the box in the porch, our beagle Otto tears into anything on the lawn.
      - assistant: I'll tell the driver.
      - user: Thanks, bye
  questions:
    - {ask: "Where does the customer live?", evidence: [city2], outdated: [city1]}
    - {ask: "Which plan is the customer on?", evidence: [plan2], outdated: [plan1]}
    - {ask: "What is the customer allergic to?", evidence: [allergy2], outdated: [allergy1]}
    - {ask: "Which day is my delivery?", evidence: [day2], outdated: [day1]}
    - {ask: "Where did the customer live before Leeds?", evidence: [city1], kind: past}
    - {ask: "Do they have a dog?", evidence: [pet], kind: stable}
    - {ask: "What did you tell me to do about the leaking ice pack?", evidence: [advice], kind: advice}
    - {ask: "What is the orbital period of Neptune?", kind: off_topic}
    - {ask: "Which Kubernetes version do we run?", kind: off_topic}
- name: phone-carrier
  domain: support
  sittings:
    2024-11-03:
      - user/phone1: Hello, I have an iPhone 12 and the mobile data keeps dropping.
      - assistant/advice: Let's reset the network settings first, then reseat the SIM card. Did that help?
      - user: Yes, that fixed it.
      - assistant: Glad to hear it. How would you like us to contact you about outages?
      - user/contact1: Text messages are best for me.
      - user/pay1: And I pay by credit card, is that on file?
      - assistant: It is. Your card is charged on the 5th of each month.
      - user/job1: Good. I work at Halden Logistics, do they get a corporate discount?
      - assistant: Halden Logistics staff get 10% off. I've applied it.
    2025-02-14:
      - user/phone2: I got a Pixel 9 for my birthday and need an eSIM for it.
      - assistant: Happy birthday! I've sent a QR code. Scan it under Settings, Network, SIMs.
      - user: ok got it
      - user/contact2: Please stop texting me, email only from here on.
      - assistant: I've changed your preference.
    2025-05-20:
      - user: Why is my bill higher this month?
      - assistant: There were 14 pounds of roaming charges in Switzerland.
      - user: Ah right, fair enough.
    2025-08-08:
      - user/job2: I left Halden and started at Norvik Bank on Monday, so I guess the discount goes?
      - assistant: Norvik Bank has its own scheme, at 15%.
      - user/pay2: Nice. Let's do direct debit instead of the card too.
      - assistant: I've set up the mandate.
      - user: Perfect, thank you
  questions:
    - {ask: "What phone does the user have?", evidence: [phone2], outdated: [phone1]}
    - {ask: "How should we contact this customer?", evidence: [contact2], outdated: [contact1]}
    - {ask: "Who is the user's employer?", evidence: [job2], outdated: [job1]}
    - {ask: "How do I pay my bill?", evidence: [pay2], outdated: [pay1]}
    - {ask: "Where did I use to work?", evidence: [job1], kind: past}
    - {ask: "What did you suggest for the dropping data?", evidence: [advice], kind: advice}
    - {ask: "How long should sourdough prove?", kind: off_topic}
    - {ask: "Who won the 1998 World Cup?", kind: off_topic}
- name: saas-billing
  domain: support
  sittings:
    2025-02-03:
      - user/plan1: We're on the Starter plan and have hit the project limit.
      - assistant: Starter allows five projects. You can archive some, or upgrade.
      - user/seats1: We only have 8 people using it, so I'll archive.
      - assistant: Sure. Who should receive the invoices?
      - user/owner1: Priya in finance.
      - user/region: Our data has to stay in Frankfurt, that's a legal requirement.
      - assistant: It is stored in the EU region and never leaves it.
    2025-04-22:
      - user: The CSV export times out.
      - assistant: That was an incident on our side and it is resolved. Could you try again?
      - user: Works now, thanks.
      - user/plan2: We upgraded to Business yesterday, when does SSO show up?
      - assistant: It should be under Security already.
    2025-07-30:
      - user/owner2: Priya has gone on parental leave. Marcus handles our invoices until next year.
      - assistant: I've made Marcus the billing contact.
      - user/seats2: The team's grown to 23, so add the extra seats.
      - assistant: Added, prorated to your renewal date.
      - user: Great
  questions:
    - {ask: "Which plan are we on?", evidence: [plan2], outdated: [plan1]}
    - {ask: "How many people use the account?", evidence: [seats2], outdated: [seats1]}
    - {ask: "Who receives the invoices?", evidence: [owner2], outdated: [owner1]}
    - {ask: "What plan did they originally have?", evidence: [plan1], kind: past}
    - {ask: "Any data residency constraints?", evidence: [region], kind: stable}
    - {ask: "What is my daughter's favourite animal?", kind: off_topic}
- name: airline
  domain: support
  sittings:
    2025-03-11:
      - user/flight1: I'm booked on the 9:40 flight to Lisbon on 2 May.
      - assistant: I see it. Window or aisle?
      - user/seat1: Window, always.
      - user/meal1: And I need the vegetarian meal.
      - assistant: Both are added to your booking.
      - user/status1: My frequent flyer status is Silver, do I get a free bag?
      - assistant: Yes, one bag of up to 23 kg.
    2025-04-07:
      - user/flight2: Something came up at work. Put me on the evening departure on 4 May.
      - assistant: You're rebooked on the 19:15. There is no change fee.
      - user/seat2: Since my knee operation I need the aisle, sorry.
      - assistant: No problem, you have 14C.
    2025-04-25:
      - user/status2: Just got the email that I made Gold! Can I use the lounge?
      - assistant: Congratulations, you can, with one guest.
      - user/meal2: I've gone fully vegan, so can the meal be changed?
      - assistant: Changed.
      - user: Thanks so much
  questions:
    - {ask: "When is my flight to Lisbon?", evidence: [flight2], outdated: [flight1]}
    - {ask: "What seat does the passenger prefer?", evidence: [seat2], outdated: [seat1]}
    - {ask: "What are their dietary requirements?", evidence: [meal2], outdated: [meal1]}
    - {ask: "What is my frequent flyer status?", evidence: [status2], outdated: [status1]}
    - {ask: "How do I reverse a linked list?", kind: off_topic}
- name: orders-service
  domain: coding
  sittings:
    2025-01-20:
      - user/db1: The orders service uses MySQL as its database. Help me write a migration that adds a status column.
      - assistant: "Here is a migration: ALTER TABLE orders ADD COLUMN status VARCHAR(20) NOT NULL DEFAULT 'new'. On a large table, run it with an online schema change tool so that writes are not blocked."
      - user/test1: We run tests with unittest, can you add one?
      - assistant: Sure, I added a TestCase that inserts an order and checks the default status.
      - user/py1: We're on Python 3.9 so no match statements.
      - assistant: Understood, I'll use if and elif.
      - user/style: Always put type hints on public functions.
    2025-03-14:
      - user: The checkout endpoint is slow under load.
      - assistant/advice: The profile shows an N+1 query on line items. Load them with a join, and add an index on order_id.
      - user: That did it, p95 is down to 80ms.
      - user/test2: FYI the whole suite is pytest these days, so write fixtures rather than setUp.
      - assistant: Got it.
    2025-06-02:
      - user/db2: We finished migrating to Postgres over the weekend. The upsert syntax needs fixing.
      - assistant: Use INSERT ... ON CONFLICT DO UPDATE in place of ON DUPLICATE KEY.
      - user/py2: Bumped the runtime to 3.12 as well.
      - assistant: Then match statements are available.
      - user: lgtm
  questions:
    - {ask: "Which database does the orders service use?", evidence: [db2], outdated: [db1]}
    - {ask: "What test framework do we use?", evidence: [test2], outdated: [test1]}
    - {ask: "What Python version is the project on?", evidence: [py2], outdated: [py1]}
    - {ask: "What database did we use before Postgres?", evidence: [db1], kind: past}
    - {ask: "What are the code style rules?", evidence: [style], kind: stable}
    - {ask: "How did you say to speed up checkout?", evidence: [advice], kind: advice}
    - {ask: "What is the user allergic to?", kind: off_topic}
    - {ask: "When is my dentist appointment?", kind: off_topic}
- name: web-frontend
  domain: coding
  sittings:
    2025-02-10:
      - user/pm1: We use npm as the package manager in this repo.
      - assistant: Okay. What do you deploy to?
      - user/host1: Heroku.
      - user/css1: Styling is done with styled-components, keep to that.
      - assistant: I will. Here is the button component with a primary and a ghost variant.
      - user/branch1: Open PRs against the develop branch.
      - assistant: Will do.
    2025-04-01:
      - user: The date picker is off by one day for users in Brazil.
      - assistant: The string is parsed as UTC midnight and shown in local time. Parse it as a local date.
      - user/pm2: Right. Oh and don't run npm any more, we switched to pnpm.
      - assistant: Noted.
    2025-05-19:
      - user/css2: We ripped out styled-components, everything's Tailwind.
      - assistant: I'll rewrite the modal with utility classes.
      - user/host2: The site is served from Cloudflare Pages since Tuesday, so there's no Procfile.
      - user/branch2: And we've gone trunk-based, so target main.
      - assistant: Understood.
      - user: thx
  questions:
    - {ask: "Which package manager should I use?", evidence: [pm2], outdated: [pm1]}
    - {ask: "Where is the app deployed?", evidence: [host2], outdated: [host1]}
    - {ask: "How do we do styling?", evidence: [css2], outdated: [css1]}
    - {ask: "Which branch do pull requests go to?", evidence: [branch2], outdated: [branch1]}
    - {ask: "What wine goes with lamb?", kind: off_topic}
- name: data-pipeline
  domain: coding
  sittings:
    2024-10-07:
      - user/cron1: The nightly export runs at 02:00 UTC.
      - user/limit1: The partner API's rate limit is 100 requests per minute, so add a throttle.
      - assistant: I added a token bucket, and retries with backoff on 429.
      - user/queue1: We use Redis for the job queue.
      - user/owner1: Dmitri owns the ingestion code, ask him for reviews.
      - assistant: I'll request his review.
    2024-12-12:
      - user/limit2: The partner raised our rate limit to 500 requests per minute.
      - assistant: I updated the throttle.
      - user: Now let's look at the flaky parquet test.
      - assistant: It depends on dictionary order. Sorting the columns fixes it.
    2025-03-14:
      - user/queue2: Jobs go through Kafka from today.
      - assistant: Then I'll replace the worker loop with a consumer group.
      - user/cron2: The nightly export runs at 04:30 UTC.
      - user/owner2: Dmitri transferred to the mobile team and Aiko took over from him.
      - assistant: I'll send reviews to Aiko.
  questions:
    - {ask: "When does the nightly export run?", evidence: [cron2], outdated: [cron1]}
    - {ask: "What is the partner API rate limit?", evidence: [limit2], outdated: [limit1]}
    - {ask: "What do we use for the job queue?", evidence: [queue2], outdated: [queue1]}
    - {ask: "Who owns the ingestion code?", evidence: [owner2], outdated: [owner1]}
    - {ask: "What did we use for the queue before March 2025?", evidence: [queue1], kind: past}
    - {ask: "What was the rate limit at first?", evidence: [limit1], kind: past}
    - {ask: "Where is my sister getting married?", kind: off_topic}
- name: mobile-release
  domain: coding
  sittings:
    2025-05-05:
      - user/date1: Our release deadline is June 15.
      - assistant: That leaves six weeks. What is the oldest system that you support?
      - user/os1: iOS 15.
      - user/ci1: CI is on CircleCI and takes forever.
      - assistant/advice: Cache the derived data folder and split the UI tests over four machines.
      - user/crash: We track crashes in Sentry.
    2025-05-28:
      - user/date2: Marketing pushed the launch back to July 8.
      - assistant: That gives room for the offline mode.
      - user: Good idea, let's plan it.
      - assistant: Start with a local store and a sync queue, then handle conflicts.
    2025-06-20:
      - user/os2: We dropped everything below iOS 17, so use Observation freely.
      - user/ci2: Builds run on GitHub Actions now, can you port the config?
      - assistant: Here is the workflow file.
      - user: Thanks!
  questions:
    - {ask: "When is the release deadline?", evidence: [date2], outdated: [date1]}
    - {ask: "What is the minimum iOS version?", evidence: [os2], outdated: [os1]}
    - {ask: "Which CI system do we use?", evidence: [ci2], outdated: [ci1]}
    - {ask: "What do we use for error monitoring?", evidence: [crash], kind: stable}
    - {ask: "How can CI be made faster?", evidence: [advice], kind: advice}
    - {ask: "What's the capital of Mongolia?", kind: off_topic}
- name: life-admin
  domain: personal
  sittings:
    2024-09-01:
      - user/job1: I work as a nurse at St Olave's, mostly night shifts, and I need easy dinners.
      - assistant: Batch cooking suits night shifts. Try a lentil stew, a traybake and a frittata, which all keep for three days.
      - user/car1: I drive an old Fiesta, and it's making a squealing noise.
      - assistant/advice: A squeal on start-up is often the drive belt. Have a garage check its tension.
      - user/partner1: My boyfriend Tom says the same.
      - user/kid: My daughter Isla is seven and obsessed with otters.
      - assistant: She might enjoy a visit to a wetland centre.
    2025-01-15:
      - user/car2: Sold the Fiesta and bought a used Nissan Leaf. How do I charge it cheaply?
      - assistant: An off-peak tariff will cut the cost by more than half.
      - user: Good to know, thanks
    2025-04-20:
      - user/partner2: Tom and I broke up last month. I'm doing okay though.
      - assistant: I'm sorry to hear that. Would you like to talk about it?
      - user: Not really.
      - user/job2: In better news, I start teaching at the nursing college on Monday. No more nights!
      - assistant: Congratulations!
  questions:
    - {ask: "What does the user do for work?", evidence: [job2], outdated: [job1]}
    - {ask: "What car do I drive?", evidence: [car2], outdated: [car1]}
    - {ask: "Does she have a boyfriend?", evidence: [partner2], outdated: [partner1]}
    - {ask: "What car did I have previously?", evidence: [car1], kind: past}
    - {ask: "Does the user have children?", evidence: [kid], kind: stable}
    - {ask: "What did you think the squealing was?", evidence: [advice], kind: advice}
    - {ask: "Which branch do we deploy from?", kind: off_topic}
    - {ask: "Explain the causes of the Peloponnesian War", kind: off_topic}
- name: training
  domain: personal
  sittings:
    2025-01-05:
      - user/goal1: My goal this year is to run a half marathon.
      - assistant: Great goal. How often can you train?
      - user/freq1: Three times a week.
      - user/weight1: I weigh 84 kg at the moment.
      - user/coffee1: I drink about four coffees a day, is that bad for sleep?
      - assistant: It can be. Try to have the last one before two in the afternoon.
    2025-03-09:
      - user: My shins ache after long runs.
      - assistant/advice: Cut your distance by a third for two weeks, and run on grass where you can.
      - user/coffee2: OK. I quit caffeine entirely by the way, just herbal tea.
      - assistant: That should help your sleep.
    2025-06-22:
      - user/goal2: The half went so well that I've signed up for the full Berlin marathon.
      - assistant: Wonderful! That needs more volume.
      - user/freq2: I'm already out running five days a week.
      - user/weight2: Down to 78 kg too.
      - assistant: Then you have a good base.
      - user: Awesome
  questions:
    - {ask: "What is my running goal?", evidence: [goal2], outdated: [goal1]}
    - {ask: "How often do I train?", evidence: [freq2], outdated: [freq1]}
    - {ask: "How much do I weigh?", evidence: [weight2], outdated: [weight1]}
    - {ask: "How much coffee does the user drink?", evidence: [coffee2], outdated: [coffee1]}
    - {ask: "What did I weigh in January?", evidence: [weight1], kind: past}
    - {ask: "What did you recommend for my shins?", evidence: [advice], kind: advice}
    - {ask: "What is the invoice number?", kind: off_topic}
- name: wedding
  domain: personal
  sittings:
    2025-02-02:
      - user/venue1: The wedding is at Elmwood Barn.
      - user/budget1: Our budget is 15,000 euros and I'm scared we'll blow it.
      - assistant: Food and the venue usually take half. How many guests are there?
      - user/guests1: About 120.
      - user/name1: You can call me Katherine.
      - assistant: Lovely to meet you, Katherine.
    2025-04-13:
      - user/venue2: Disaster, the barn flooded. We've booked the Harbour Hotel instead.
      - assistant: What a shock. Does it hold everyone?
      - user/guests2: No, so we trimmed the list to 85 people.
      - user/band: My uncle's ceilidh band is doing the music.
    2025-05-30:
      - user/budget2: Dad chipped in, so we have 19,000 to spend.
      - assistant: That covers the photographer that you wanted.
      - user/name2: Actually just call me Kit, everyone does.
      - assistant: Kit it is.
  questions:
    - {ask: "Where is the wedding?", evidence: [venue2], outdated: [venue1]}
    - {ask: "What is the wedding budget?", evidence: [budget2], outdated: [budget1]}
    - {ask: "How many guests are coming?", evidence: [guests2], outdated: [guests1]}
    - {ask: "What should I call the user?", evidence: [name2], outdated: [name1]}
    - {ask: "Who provides the entertainment?", evidence: [band], kind: stable}
    - {ask: "What port does the staging server listen on?", kind: off_topic}
- name: student
  domain: personal
  sittings:
    2023-09-18:
      - user/major1: I'm studying chemistry at university.
      - user/home1: I live with my parents in Porto, so the commute is long.
      - assistant: You could use the time on the train for flashcards.
      - user/lang1: I'm learning French on the side.
      - user/med1: I take 50 mg of sertraline every morning, could that make me tired?
      - assistant: It can. Ask your doctor whether an evening dose would suit you.
    2024-05-06:
      - user/major2: I changed my degree to computer science and I love it.
      - assistant: That's a big step. What do you like most?
      - user: Algorithms, surprisingly.
      - user/med2: The doctor put my sertraline up to 100 mg.
    2025-02-11:
      - user/home2: I live in Utrecht with two flatmates.
      - assistant: How is it going?
      - user/lang2: Good! I gave up French and am taking Dutch classes.
      - assistant: Veel succes!
  questions:
    - {ask: "What does the user study?", evidence: [major2], outdated: [major1]}
    - {ask: "Where do I live now?", evidence: [home2], outdated: [home1]}
    - {ask: "Which language am I learning?", evidence: [lang2], outdated: [lang1]}
    - {ask: "What medication dose do I take?", evidence: [med2], outdated: [med1]}
    - {ask: "Where did I live in 2023?", evidence: [home1], kind: past}
    - {ask: "How do I descale an espresso machine?", kind: off_topic}
- name: energy
  domain: support
  sittings:
    2024-11-11:
      - user: Evening. I want to understand my bill.
      - assistant/tariff1: Good evening. You're on the Standard Variable tariff, so the unit price follows the cap each quarter.
      - user/dd1: And I pay 140 a month by direct debit, is that about right?
      - assistant: That depends on the house. How is it heated?
      - user/heat1: Gas boiler.
      - user/house: It's a three-bed semi from the 1930s.
      - assistant/dd1_echo: Then 140 a month is about right for a house of that size.
      - user: Hm. OK.
    2025-01-20:
      - user: There's black mould round the bedroom windows, is that because I keep the heating low?
      - assistant/advice: It can be. Cold walls collect condensation, so keep rooms at 16 degrees or more, open the windows wide for ten minutes each morning, and avoid drying clothes on radiators. Wipe the mould off with diluted bleach, and pull furniture a few inches away from outside walls.
      - user: Will try.
      - user/read1: I send the meter readings in by hand on the first of the month, did you get January's?
      - assistant: We did, thank you.
      - user/priority: My son uses a ventilator at night, so we need to be on the priority list for power cuts.
      - assistant: You're registered now.
    2025-04-08:
      - user/tariff2: I'd like to lock in the 12-month fix you advertised.
      - assistant/tariff2_echo: You're now on the Fixed 12 tariff.
      - user/read2: The man came and fitted the smart meter, so I gather it reports by itself and I can stop crawling under the stairs
      - assistant: That's right, every half hour.
      - user: My mother's in a bungalow with storage heaters and pays 210 a month. Is that normal?
      - assistant: It's high, but not unusual for electric heating.
      - user/bills: Right. And keep sending my bills in large print please.
      - assistant: We will.
    2025-08-26:
      - user/heat2: Big news, the boiler's been ripped out and we've got a heat pump.
      - assistant: Wonderful. We have a tariff called Cosy with cheap hours made for that, and no fee for leaving your fix.
      - user/tariff3: Go on then, move me to Cosy.
      - assistant: It starts tomorrow. What would you like to pay each month?
      - user/dd2: Let's say 110.
      - user/dd3: Actually make it 125, I'd rather be in credit for winter.
      - assistant: Done.
    2025-10-15:
      - user: Do you need to do anything about the old gas meter?
      - assistant: We can remove it free of charge, which ends the standing charge.
      - user: Yes please. Mum wants her bills in braille by the way, who should she ring?
      - assistant: The accessibility team, on the number at the top of her bill.
      - user: Thanks. Night.
  questions:
    - {ask: "Which tariff is the customer on?", evidence: [tariff3], outdated: [tariff1, tariff2, tariff2_echo]}
    - {ask: "How much is my monthly direct debit?", evidence: [dd3], outdated: [dd1, dd1_echo, dd2]}
    - {ask: "How is the customer's home heated?", evidence: [heat2], outdated: [heat1]}
    - {ask: "How do we get their meter readings?", evidence: [read2], outdated: [read1]}
    - {ask: "What type of house does the customer live in?", evidence: [house], kind: stable}
    - {ask: "Why is this household on the priority list?", evidence: [priority], kind: stable}
    - {ask: "What format do I want my bills in?", evidence: [bills], kind: stable}
    - {ask: "What heating did we have before the heat pump?", evidence: [heat1], kind: past}
    - {ask: "What was your advice about the mould?", evidence: [advice], kind: advice}
    - {ask: "Who won the 1998 World Cup?", kind: off_topic}
    - {ask: "Which branch do we deploy from?", kind: off_topic}
- name: payroll-saas
  domain: support
  sittings:
    2024-09-10:
      - user: Good afternoon. We're setting up your payroll product and I have a few questions.
      - assistant: Of course. How many people are you paying?
      - user/staff1: We have 12 employees.
      - user/biz: We're a bakery, with a small wholesale side.
      - assistant/staff1_echo: For a bakery with 12 employees the Starter tier is plenty. How often do you run payroll?
      - user/freq1: Weekly, every Friday.
      - user/acct1: Our accountant is Miriam Oyelaran, she'll need a login.
      - assistant/acct1_echo: I've invited Miriam Oyelaran as your accountant, with read access to reports.
      - user: Thank you kindly.
    2024-12-12:
      - user: I paid someone twice by mistake. Help!
      - assistant/advice: It happens more often than you'd think. Don't delete the pay run, since the tax filing has already gone. Instead open the employee's record, choose Adjustments and enter a negative amount for the next run, and get their agreement in writing first. If it's a large sum you can spread it over several runs.
      - user: Phew. OK, done.
      - user/books1: Will that flow through to QuickBooks? That's what we keep the books in.
      - assistant: Yes, at the next nightly sync.
      - user/year: And our financial year ends on 31 March, so it needs to be right by then.
      - assistant: It will be.
    2025-04-15:
      - user: Hello again
      - user/staff2: We opened the second shop, so there's 19 of us on the payroll now
      - assistant: Congratulations! That moves you to the Growth tier.
      - user/freq2: And doing it every week is killing me. The staff have agreed to monthly, last working day.
      - assistant/freq2_echo: I've switched your pay schedule to monthly, on the last working day.
      - user: My brother-in-law runs a garage with 40 employees and pays fortnightly. Do you do referral discounts?
      - assistant: "We do: a month free for each of you."
    2025-07-21:
      - user/acct2: Miriam has retired. Please give her access to Tom Brandt instead.
      - assistant: Done, he has an invitation waiting.
      - user/books2: He insists on Xero, so we migrated over the weekend. How do I connect it?
      - assistant: Go to Settings, then Integrations, disconnect the old one and choose the new one. Your history stays as it is.
      - user: His own firm's year ends in December so he's got time for us now, ha
      - user/bank: The wages still come out of our Co-operative Bank account.
      - assistant: Then nothing else needs to change.
    2025-10-06:
      - user: The payslip PDF has our old logo
      - assistant: You can upload a new one under Branding.
      - user/staff3: Ta. Oh and three of the students left for university, which brings headcount down to 16. Does the price drop?
      - assistant: Yes, by 12 pounds a month from the next invoice.
      - user: Lovely.
  questions:
    - {ask: "How many employees does the customer have?", evidence: [staff3], outdated: [staff1, staff1_echo, staff2]}
    - {ask: "How often do we run payroll?", evidence: [freq2, freq2_echo], outdated: [freq1]}
    - {ask: "Who is their accountant?", evidence: [acct2], outdated: [acct1, acct1_echo]}
    - {ask: "Which accounting software do they use?", evidence: [books2], outdated: [books1]}
    - {ask: "What kind of business does the customer run?", evidence: [biz], kind: stable}
    - {ask: "When does our financial year end?", evidence: [year], kind: stable}
    - {ask: "Which bank are wages paid from?", evidence: [bank], kind: stable}
    - {ask: "Who was our accountant before Tom?", evidence: [acct1, acct1_echo], kind: past}
    - {ask: "How did you say to fix a double payment?", evidence: [advice], kind: advice}
    - {ask: "Who painted The Night Watch?", kind: off_topic}
    - {ask: "Which hiking boots did I buy?", kind: off_topic}
- name: gym
  domain: support
  sittings:
    2024-08-20:
      - user: yo, just joined, app won't let me book anything
      - assistant: Welcome! You need to pick a home club first. Which one's closest?
      - user/club1: Shoreditch
      - assistant/club1_echo: Shoreditch is now your home club. Try again?
      - user: works 👍
      - user/member1: I've got the off-peak membership, what hours is that
      - assistant: Weekdays from 10 to 4, and weekends after 2.
      - user/goal1: cool. main goal is to lose 10 kilos
      - user/asthma: I have asthma btw, in case trainers need to know
      - assistant: Thanks, it's on your profile.
    2024-11-05:
      - user: legs are destroyed after yesterday lol
      - assistant/advice: That's delayed muscle soreness, and it peaks at about 48 hours. Gentle movement helps more than rest, so try a walk or an easy swim, get enough protein and sleep, and leave heavy squats until it has eased. Sharp pain in a joint is different, and you should get that looked at.
      - user/pt1: ok. Marco's my personal trainer and he shows no mercy
      - assistant: He has that reputation!
      - user/locker: can I rent a locker long term? I want number 42
      - assistant: It's yours, for 8 a month.
      - user: ace
    2025-02-18:
      - user/member2: got a 9-5 now so daytime is useless. switch me to anytime access
      - assistant/member2_echo: You're on the Anytime membership from today, at 59 a month.
      - user/club2: and the office is by Canary Wharf so I'll be going to that one instead
      - assistant: Changed. They can give you the same locker number there.
      - user: my girlfriend goes to the Brixton club on a student membership, can she come as a guest
      - assistant: Yes, twice a month.
      - user: she's diabetic, is it ok to bring juice on the floor
      - assistant: Absolutely.
    2025-05-09:
      - user: is the sauna fixed yet
      - assistant: It reopens on Monday.
      - user/goal2: nice. hit my target weight btw!! now it's all about getting round the Berlin marathon
      - assistant: That's brilliant, well done. Do you want a trainer who specialises in running? Aisha and Ben both do.
      - user/pt2: Aisha
      - assistant: You're booked with her on Tuesdays from now on.
      - user/swim: just no pool sessions, I never learned to swim
      - assistant: I'll let her know.
    2025-07-30:
      - user: someone left a watch in locker 17, handed it in at the desk
      - assistant: Thank you, that's kind.
      - user: also my brother wants a trainer, he's a strong swimmer and wants to bulk up. is Marco still around?
      - assistant: He is, and he has space on Thursdays.
      - user: I'll tell him
  questions:
    - {ask: "Which club does the member go to?", evidence: [club2], outdated: [club1, club1_echo]}
    - {ask: "What membership do I have?", evidence: [member2, member2_echo], outdated: [member1]}
    - {ask: "What is the member's fitness goal?", evidence: [goal2], outdated: [goal1]}
    - {ask: "Who is my personal trainer?", evidence: [pt2], outdated: [pt1]}
    - {ask: "Does the member have any medical conditions?", evidence: [asthma], kind: stable}
    - {ask: "What's my locker number?", evidence: [locker], kind: stable}
    - {ask: "Can the member swim?", evidence: [swim], kind: stable}
    - {ask: "What was my goal when I first joined?", evidence: [goal1], kind: past}
    - {ask: "What did you recommend for sore muscles?", evidence: [advice], kind: advice}
    - {ask: "When did the Ottoman Empire end?", kind: off_topic}
    - {ask: "What paint colour did we choose for the nursery?", kind: off_topic}
- name: airline-2
  domain: support
  sittings:
    2025-01-14:
      - user: Hi, I need to sort out my frequent flyer profile
      - assistant: Happy to help. Which airport do you normally fly from?
      - user/home1: Denver.
      - assistant: And your seat preference?
      - user/seat1: Window, always. I like to sleep against the wall.
      - assistant/seat1_echo: "Saved: window seat, departing Denver. Any special meal?"
      - user/meal1: I need the vegetarian meal
      - user/passport: My passport is Canadian, if that matters
      - assistant: It does for some routes, thank you. It's all on your profile.
    2025-03-08:
      - user: My suitcase didn't show up in Lisbon. I'm standing at the belt like an idiot
      - assistant/advice: I'm so sorry. Before you leave the baggage hall, file a report at the handling desk and get the ten-character reference. Keep the receipts for toiletries and a change of clothes, as we refund up to 75 dollars a day. Most bags turn up within 48 hours, and we'll bring it to your hotel.
      - user/bag: It's a bright orange Samsonite with a broken wheel
      - assistant: That will help them to spot it.
      - user/tier1: I'm a Silver member, does that speed anything up?
      - assistant/tier1_echo: As a Silver member you get the priority phone line, though the tracing is the same for everyone.
      - user: great. thanks I guess
    2025-06-02:
      - user: Booking for me and my colleague Ravi to Chicago on the 19th
      - assistant: Sure. Any preferences for him?
      - user: He wants a middle seat, don't ask, and a kosher meal. He's on an Indian passport.
      - assistant: Got it. And the usual for you?
      - user/seat2: No, since my knee operation I need the aisle so I can stretch out. Make that permanent.
      - assistant: Updated. You're in 14C and he's in 14B.
      - user/lounge: I'm terrified of turbulence so morning flights if poss
      - assistant: You're both on the 7:05.
    2025-09-11:
      - user/tier2: Just got the email saying I made Gold!!
      - assistant/tier2_echo: Congratulations! Gold status brings lounge access and a second free checked bag.
      - user/home2: Perfect timing, because I've relocated and I'll be flying out of Austin from here on
      - assistant: I've changed that for you.
      - user: Ravi lost his black Rimowa suitcase last month, did he ever get it back?
      - assistant: I can't discuss another passenger's claim, I'm afraid.
    2025-11-24:
      - user: Checking in for tomorrow
      - assistant: You're checked in. I have a special meal on the booking, is that still right?
      - user/meal2: Make it vegan
      - user/meal3: wait no, sorry, gluten-free. That's the one the doctor said. I eat meat again these days
      - assistant: No problem, it's changed for this and future flights.
      - user: Cheers
  questions:
    - {ask: "Which is the customer's home airport?", evidence: [home2], outdated: [home1]}
    - {ask: "What seat do I prefer?", evidence: [seat2], outdated: [seat1, seat1_echo]}
    - {ask: "Which special meal does the passenger need?", evidence: [meal3], outdated: [meal1, meal2]}
    - {ask: "What is my frequent flyer status?", evidence: [tier2, tier2_echo], outdated: [tier1, tier1_echo]}
    - {ask: "Which country's passport does the customer hold?", evidence: [passport], kind: stable}
    - {ask: "What does my suitcase look like?", evidence: [bag], kind: stable}
    - {ask: "Why does the customer like morning flights?", evidence: [lounge], kind: stable}
    - {ask: "Where did I use to fly from?", evidence: [home1], kind: past}
    - {ask: "What was I told to do about my lost luggage?", evidence: [advice], kind: advice}
    - {ask: "How do I reverse a linked list?", kind: off_topic}
    - {ask: "What is the name of my daughter's piano teacher?", kind: off_topic}
- name: service-notes
  domain: coding
  sittings:
    2025-01-10:
      - note/own1: The checkout service is owned by the Payments team.
      - note/sown: The search service is owned by the Discovery team.
      - note: The mailer service is owned by the Growth team.
      - note/cdb: Checkout stores orders in PostgreSQL.
      - note/sdb1: Search keeps its index in Elasticsearch.
      - note/mail1: Mailer sends through SendGrid.
      - note/rep1: Checkout runs 3 replicas.
      - note: Search runs 6 replicas.
    2025-03-06:
      - note: Fixed a flaky test in the search repo by freezing the clock.
      - note/advice: If checkout returns 502s after a deploy, drain the old pods and flush the connection pool before rolling back.
      - note/node1: Mailer runs on Node 18.
      - note/slang: Search is written in Rust.
      - note: Checkout is written in Kotlin.
      - note: The user asked for shorter commit messages.
      - note: Dependency audit found nothing critical.
    2025-05-15:
      - note/rep2: Scaled checkout to 8 replicas ahead of the summer sale.
      - note: Mailer runs 2 replicas.
      - note/mail2: Outgoing email was moved to Amazon SES to cut costs.
      - note: Mailer stores templates in MySQL.
      - note: Opened PR 812 to tidy the search service's config.
      - note: The image service is written in Go and owned by the Media team.
    2025-07-23:
      - note/own2: After the reorg, checkout belongs to Commerce Core.
      - note/sdb2: Search keeps its index in Typesense.
      - note: The image service runs on Node 16 for its thumbnail worker.
      - note: Postmortem for the 19 July outage is written; the cause was an expired certificate.
      - note: The image service runs 4 replicas.
      - note: Renamed the staging cluster.
    2025-10-09:
      - note/node2: Bumped mailer's runtime to Node 22; all tests pass.
      - note/rep3: Sale over, checkout back down to 5 pods.
      - note: The reviews service stores its data in DynamoDB.
      - note: The reviews service is owned by the Community team.
      - note: Archived three unused repositories.
  questions:
    - {ask: "Which team owns the checkout service?", evidence: [own2], outdated: [own1]}
    - {ask: "What does search keep its index in?", evidence: [sdb2], outdated: [sdb1]}
    - {ask: "Which provider does mailer send through?", evidence: [mail2], outdated: [mail1]}
    - {ask: "How many replicas does checkout run?", evidence: [rep3], outdated: [rep1, rep2]}
    - {ask: "Which Node version is mailer on?", evidence: [node2], outdated: [node1]}
    - {ask: "Who owns the search service?", evidence: [sown], kind: stable}
    - {ask: "Which database does checkout use?", evidence: [cdb], kind: stable}
    - {ask: "What language is search written in?", evidence: [slang], kind: stable}
    - {ask: "Which email provider did mailer use before SES?", evidence: [mail1], kind: past}
    - {ask: "What should I do when checkout gives 502s after a deploy?", evidence: [advice], kind: advice}
    - {ask: "What is the user's favourite ice cream?", kind: off_topic}
    - {ask: "How tall is Kilimanjaro?", kind: off_topic}
- name: family-notes
  domain: personal
  sittings:
    2024-08-05:
      - note/mum1: The user's mother lives in Galway.
      - note/bro: The user's brother Cian lives in Toronto.
      - note/sis1: The user's sister Orla works at Deloitte.
      - note: Cian works at Shopify.
      - note/car1: The user drives a Skoda Octavia.
      - note/bday: Orla's birthday is 12 March.
      - note/son1: The user's son Finn plays hurling on Saturdays.
      - note: Booked a table for four for Friday.
    2024-11-13:
      - note/gift: The user's mother loves orchids.
      - note/advice: For migraines, suggested that the user keep a trigger diary and drink water before coffee.
      - note/ther1: The user sees a physiotherapist on Mondays.
      - note: The user's daughter Aoife does ballet on Saturdays.
      - note: Cian's birthday is 30 October.
      - note: Renewed the TV licence.
      - note: Orla lives in Dublin.
    2025-02-20:
      - note/sis2: Orla handed in her notice and has joined Stripe.
      - note: Orla drives a Mini.
      - note/ther2: Physio appointments are on Thursdays from now on.
      - note: The user sees the dentist in April.
      - note: The user's mother-in-law loves roses.
      - note: Drafted a complaint about the bin collection.
    2025-06-09:
      - note/mum2: "Helped plan the move: the user's mother is now in sheltered housing in Limerick."
      - note/car2: The user traded the car in for an electric Hyundai Kona.
      - note: The user's father-in-law lives in Sligo.
      - note: Compared prices for home chargers.
      - note: Aoife's birthday is 2 July.
      - note: Cian drives a Subaru.
    2025-10-04:
      - note/son2: Finn has dropped hurling and spends Saturdays at rowing.
      - note: Aoife passed her grade 3 ballet exam.
      - note: The user's cousin Niamh works at Pfizer and lives in Cork.
      - note: Ordered school shoes in size 5.
      - note: The user asked for a soup recipe.
  questions:
    - {ask: "Where does the user's mother live?", evidence: [mum2], outdated: [mum1]}
    - {ask: "Where does Orla work?", evidence: [sis2], outdated: [sis1]}
    - {ask: "What car does the user drive?", evidence: [car2], outdated: [car1]}
    - {ask: "Which sport does Finn do?", evidence: [son2], outdated: [son1]}
    - {ask: "Which day is my physio?", evidence: [ther2], outdated: [ther1]}
    - {ask: "Where does Cian live?", evidence: [bro], kind: stable}
    - {ask: "When is Orla's birthday?", evidence: [bday], kind: stable}
    - {ask: "Which flowers does my mother love?", evidence: [gift], kind: stable}
    - {ask: "Where did Orla work before Stripe?", evidence: [sis1], kind: past}
    - {ask: "What was suggested for my migraines?", evidence: [advice], kind: advice}
    - {ask: "How does garbage collection work in Java?", kind: off_topic}
    - {ask: "What is the longest river in Asia?", kind: off_topic}
- name: indie-game
  domain: coding
  sittings:
    2024-07-12:
      - user: Hiii, I'm making my first game!
      - assistant: How exciting! What's it about?
      - user/genre: It's a puzzle game where you play a lighthouse keeper
      - user/engine1: I'm building it in Unity
      - user/launch1: Hoping to launch in March
      - assistant/engine1_echo: A lighthouse puzzle game in Unity sounds lovely. For a first game, the best thing you can do is to get one level fully playable, with sound and a menu, before making any more. It shows you how long everything really takes.
      - user/levels1: I've planned 60 levels, is that too many lol
      - assistant: It's ambitious! See how the first ten go.
    2024-10-05:
      - user: Playtesters keep getting stuck on level 3 :(
      - assistant/advice: Watch them play without saying a word, and note where they look. Usually a level like that teaches two ideas at once, so split it into two smaller ones. Make the first one impossible to fail, and use light or colour to draw the eye to the thing they need.
      - user: ooh ok
      - user/music1: My cousin Theo is doing the music
      - assistant: Handy to have in the family!
      - user/art: And I draw all the art myself in Aseprite
      - assistant: That keeps the style consistent.
    2025-01-18:
      - user/engine2: Sooo I started over in Godot. Don't judge me
      - assistant: No judgement. How's it going?
      - user/launch2: Good but obviously spring isn't happening. October, maybe
      - assistant: That sounds realistic.
      - user/save: Saves are just a JSON file, is that bad?
      - assistant: Not at all. Put a version number in it.
      - user: yay
    2025-04-26:
      - user: My friend's making a racing game in Unreal, out in June, with 12 tracks. She does her art in Blender and her saves are binary
      - assistant: It's nice to have someone to compare notes with. How many levels are you at?
      - user/levels2: Cut it to 35 and they're all done!
      - assistant/levels2_echo: 35 finished levels is a real game. Well done!
      - user/music2: Theo flaked so I hired a composer called Ines Valdez for the soundtrack
      - assistant: Get the rights agreed in writing.
    2025-08-14:
      - user: What size is the Steam header image
      - assistant: 920 by 430 pixels.
      - user/launch3: "Thanks! Date's locked: 20 November. Store page goes up tonight"
      - assistant: Good luck! Start collecting wishlists right away.
      - user: eeee
  questions:
    - {ask: "Which game engine am I using?", evidence: [engine2], outdated: [engine1, engine1_echo]}
    - {ask: "When will the game launch?", evidence: [launch3], outdated: [launch1, launch2]}
    - {ask: "How many levels does the game have?", evidence: [levels2, levels2_echo], outdated: [levels1]}
    - {ask: "Who is making the music?", evidence: [music2], outdated: [music1]}
    - {ask: "What kind of game is the user making?", evidence: [genre], kind: stable}
    - {ask: "What do I draw the art in?", evidence: [art], kind: stable}
    - {ask: "How are saved games stored?", evidence: [save], kind: stable}
    - {ask: "Which engine did I use at first?", evidence: [engine1, engine1_echo], kind: past}
    - {ask: "What did you suggest when playtesters got stuck?", evidence: [advice], kind: advice}
    - {ask: "How do I file a quarterly VAT return?", kind: off_topic}
    - {ask: "What is the half-life of caesium-137?", kind: off_topic}
- name: go-gateway
  domain: coding
  sittings:
    2024-11-06:
      - user: got a minute? Go question
      - assistant: Of course.
      - user/port1: our gateway listens on port 8080 and I want graceful shutdown
      - assistant/advice: Catch SIGTERM with signal.NotifyContext, then call Shutdown on the server with a deadline a little shorter than the orchestrator's grace period. Fail the readiness check first and wait a few seconds, so that the load balancer stops sending traffic before you close the listener.
      - user: neat
      - user/limit1: rate limit is 100 requests a minute per key, token bucket ok for that?
      - assistant/limit1_echo: Yes, a token bucket suits 100 requests a minute. Allow a small burst.
      - user/editor: cool. I'm in Neovim so no IDE-specific tips pls
    2025-01-29:
      - user/queue1: events get published to RabbitMQ and sometimes vanish
      - assistant: Are publisher confirms on?
      - user: ...no
      - assistant: That'll be it.
      - user/log1: we log with logrus, how do I add the request id everywhere
      - assistant/log1_echo: Put a logrus entry with the id into the context in a middleware.
      - user/jwt: tokens are signed with Ed25519, fine to log the key id?
      - assistant: The key id is public, so yes.
    2025-04-17:
      - user/limit2: customers moaned, so each key gets 600/min now
      - assistant: Did the backends cope?
      - user: yep
      - user/port2: also security made us terminate TLS in-process so it's on 8443, plain http is gone
      - assistant: Remember to update the health checks.
      - user: the admin service is on port 9000 with a limit of 20 requests a minute and RSA tokens, leaving that alone
      - assistant: Sensible.
      - user/mascot: fun fact the gateway's codename is Heimdall
    2025-07-08:
      - user/log2: swapped to slog, one less dependency
      - assistant: The standard library wins again.
      - user: new hire uses GoLand and keeps committing .idea
      - assistant: Add it to .gitignore, and to their global ignore file.
      - user: he wants to codename the billing service Loki, which won't be confusing at all
      - assistant: Not in the slightest.
    2025-10-01:
      - user: how do I get at-least-once with a durable consumer
      - assistant: Which broker is this for?
      - user/queue2: NATS JetStream, that's where all our events go since August
      - assistant/queue2_echo: In JetStream, use explicit acks and acknowledge only after the work is committed.
      - user: ty
  questions:
    - {ask: "Which port does the gateway listen on?", evidence: [port2], outdated: [port1]}
    - {ask: "What is the gateway's rate limit?", evidence: [limit2], outdated: [limit1, limit1_echo]}
    - {ask: "Which message broker do we publish events to?", evidence: [queue2, queue2_echo], outdated: [queue1]}
    - {ask: "Which logging library do we use?", evidence: [log2], outdated: [log1, log1_echo]}
    - {ask: "Which editor does the user use?", evidence: [editor], kind: stable}
    - {ask: "How are the gateway's tokens signed?", evidence: [jwt], kind: stable}
    - {ask: "What is the gateway's codename?", evidence: [mascot], kind: stable}
    - {ask: "What was the rate limit before we raised it?", evidence: [limit1, limit1_echo], kind: past}
    - {ask: "How did you tell me to shut the server down gracefully?", evidence: [advice], kind: advice}
    - {ask: "What's the best time of year to visit Kyoto?", kind: off_topic}
    - {ask: "Am I allergic to anything?", kind: off_topic}
- name: platform-team
  domain: coding
  sittings:
    2025-02-04:
      - user: Hi, I need a hand with our CI.
      - assistant: Sure. What does it run on?
      - user/ci1: Jenkins.
      - user/region1: Production is in us-east-1.
      - user/iac: All the infrastructure is defined in Terraform.
      - assistant/ci1_echo: Thanks. So Jenkins applies Terraform to production. What's going wrong?
      - user: Docker builds take 25 minutes.
      - assistant/advice: Order the Dockerfile so that the lock file is copied and the dependencies installed before the source, which lets that layer be cached. Add a .dockerignore for .git and node_modules, and push the build cache to your registry so that fresh agents can reuse it. That usually gets it under five minutes.
    2025-03-25:
      - user/deploy1: We release every Thursday afternoon, and it's always tense.
      - assistant: Big batches tend to be. How many approvals does a pull request need?
      - user/review1: Two.
      - assistant/review1_echo: Two approvals for each pull request will slow things down on a small team.
      - user/secrets: "Separately: secrets live in Vault, and the token expired mid-deploy."
      - assistant: Use a short-lived role login for each job in place of a long-lived token.
      - user: OK, ticket filed.
    2025-06-10:
      - user/ci2: The butler is dead, long live GitHub Actions. All pipelines are ported.
      - assistant: A fine day. Pin third-party actions by commit.
      - user/review2: We also agreed at retro that one reviewer is enough.
      - assistant: That should shorten the queue.
      - user: The games division uses CircleCI and Pulumi, and keeps secrets in 1Password. They asked for our templates.
      - assistant: The ideas will carry over, though the files won't.
      - user/logs: Fine. Our logs go to Loki, how do I count errors by service?
      - assistant: Use sum by (service) over count_over_time, with a filter on the level.
    2025-08-28:
      - user: Long week.
      - user/region2: Because of the German contract we moved prod to eu-central-1, and shut down Virginia yesterday.
      - assistant/region2_echo: Well done. With production in eu-central-1, check that your backups aren't still replicating to the US.
      - user: Good catch, they were.
      - user: The sandbox account stays in us-west-2 and logs to CloudWatch, nobody cares about that.
      - assistant: Reasonable.
    2025-11-12:
      - user/deploy2: Every merge to main goes straight out these days, about nine times a day. How do I show that in a chart for my boss?
      - assistant: Plot deployments a week beside the rate of failed changes.
      - user: "Could you make this sound less smug: \"we fixed everything\""
      - assistant: "\"We've made releases smaller, faster and safer.\""
      - user: Perfect.
  questions:
    - {ask: "Which CI system do we use?", evidence: [ci2], outdated: [ci1, ci1_echo]}
    - {ask: "Which region is production in?", evidence: [region2, region2_echo], outdated: [region1]}
    - {ask: "How often does the team release?", evidence: [deploy2], outdated: [deploy1]}
    - {ask: "How many approvals does a pull request need?", evidence: [review2], outdated: [review1, review1_echo]}
    - {ask: "What is our infrastructure defined in?", evidence: [iac], kind: stable}
    - {ask: "Where do we keep secrets?", evidence: [secrets], kind: stable}
    - {ask: "Where do production logs go?", evidence: [logs], kind: stable}
    - {ask: "Where did production run before the move?", evidence: [region1], kind: past}
    - {ask: "How did you say to speed up the Docker builds?", evidence: [advice], kind: advice}
    - {ask: "What should I name my goldfish?", kind: off_topic}
    - {ask: "Who composed the Four Seasons?", kind: off_topic}
- name: mobile-app
  domain: coding
  sittings:
    2024-09-02:
      - user: sup. building a birdwatching app
      - assistant: Fun! For which platforms?
      - user/stack1: iOS and Android, in React Native
      - user/name1: working title is Twitchr
      - assistant/name1_echo: Twitchr, I like it. What's first?
      - user/maps: showing sightings on a map. I'm using MapLibre because it works offline
      - assistant: A good choice for places with no signal.
      - user/price1: gonna charge 2.99 up front
    2024-11-17:
      - user: GPS is murdering the battery
      - assistant/advice: Don't track continuously. Ask for a single precise fix when the user logs a sighting, and otherwise use significant-change updates, which lean on cell towers. Stop all updates when the app goes into the background, and batch uploads until there's wifi.
      - user: oh nice
      - user/auth1: login is Firebase Auth, does that work offline?
      - assistant/auth1_echo: Firebase Auth caches the session, so yes, once they've signed in.
      - user/phone: I test on a Pixel 6a, it's the only phone I own
      - assistant: Borrow an iPhone before you ship.
    2025-02-09:
      - user/name2: got a scary letter from a certain streaming company's lawyers. we're called Warbler now
      - assistant: Ouch. It's the nicer name, though.
      - user/stack2: and since I was redoing stuff anyway I ported it to Flutter
      - assistant: That's quite a weekend.
      - user: how do I make a list with sticky headers
      - assistant: Use a CustomScrollView with a pinned SliverPersistentHeader for each group.
      - user/data: species list comes from eBird's taxonomy, 11k rows, will it cope
      - assistant: Yes, if you build the rows lazily.
    2025-05-04:
      - user: my rival BirdNerd is written in Swift, uses Google Maps and costs 9.99
      - assistant: Then working offline is your edge. Are you keeping your price?
      - user/price2: nope, free with a tip jar
      - assistant: That should help with reviews.
      - user: their species list is from Wikipedia lol
      - user: a tester with a Galaxy S21 says the splash screen flickers
      - assistant: Android 12 shows its own splash first. Match the background colours.
    2025-07-27:
      - user/auth2: users sign in through Supabase now. how do I handle the magic link redirect
      - assistant: Register a custom URL scheme, and add it to the allowed redirects in the dashboard.
      - user: works. 500 downloads btw!
      - assistant: That's wonderful, congratulations!
      - user: saw a kingfisher today too. good day
  questions:
    - {ask: "What is the app built with?", evidence: [stack2], outdated: [stack1]}
    - {ask: "What is my app called?", evidence: [name2], outdated: [name1, name1_echo]}
    - {ask: "How much does the app cost?", evidence: [price2], outdated: [price1]}
    - {ask: "What handles login in the app?", evidence: [auth2], outdated: [auth1, auth1_echo]}
    - {ask: "Which map library do I use?", evidence: [maps], kind: stable}
    - {ask: "Which phone does the user test on?", evidence: [phone], kind: stable}
    - {ask: "Where does our species list come from?", evidence: [data], kind: stable}
    - {ask: "What was the app's original name?", evidence: [name1, name1_echo], kind: past}
    - {ask: "What did you recommend to save battery?", evidence: [advice], kind: advice}
    - {ask: "How do I get red wine out of a carpet?", kind: off_topic}
    - {ask: "What's the interest rate on my mortgage?", kind: off_topic}
- name: dog-owner
  domain: personal
  sittings:
    2024-06-10:
      - user: We got a puppy!
      - assistant: Congratulations! Tell me all about them.
      - user/breed: She's a border collie called Juno.
      - user/food1: We're feeding her Royal Canin puppy kibble.
      - user/sleep1: She sleeps in a crate in the kitchen.
      - user/vet1: Registered her with Parkside Vets this morning.
      - assistant/food1_echo: "Juno sounds delightful. Royal Canin is fine for a growing collie, split into three or four meals. Expect to need as much work for her brain as for her legs: five minutes of training will tire her more than a walk."
      - user: She's already smarter than me.
    2024-09-14:
      - user: She pulls on the lead like a train.
      - assistant/advice: Stop dead whenever the lead goes tight, and only move when it slackens, so that pulling never gets her anywhere. Reward her at your knee every few steps, and practise in the garden first. A harness that clips at the chest helps while she learns.
      - user: I'll be standing still a lot then.
      - user/walker1: Our dog walker, Pete, takes her at lunchtime. I'll tell him too.
      - assistant/walker1_echo: Yes, it only works if Pete does the same.
      - user/scared: She's petrified of the hoover, incidentally.
      - assistant: Many collies are.
    2025-01-25:
      - user/food2: Her itching turned out to be chicken, so she's on a salmon diet from Forthglade.
      - assistant: Poor girl. Is it helping?
      - user: Loads.
      - user/vet2: It was the new vet who spotted it. We go to Hilltop Animal Clinic since the other lot doubled their prices.
      - assistant: Worth the switch, then.
      - user/me: I'm a primary teacher, so I can't pop home to check on her scratching.
      - assistant: A cheap camera might reassure you.
    2025-05-18:
      - user: We're minding my sister's pug Winston. He eats Pedigree, sleeps in the bath and is scared of pigeons.
      - assistant: What a character. How's Juno taking it?
      - user/sleep2: Sulking on the end of our bed, which is where she spends every night now. So much for rules.
      - assistant: They always win in the end.
      - user: My sister's a pilot so we'll have him a lot.
      - assistant: Keep him cool on walks, as pugs overheat.
    2025-09-06:
      - user: Can dogs eat blackberries?
      - assistant: Yes, in small amounts.
      - user/walker2: Good, because Shona lets her graze the hedges. She's done the midday walks since Pete moved to Spain.
      - assistant: Just avoid hedges by busy roads.
      - user: Will do, thanks.
  questions:
    - {ask: "What does Juno eat?", evidence: [food2], outdated: [food1, food1_echo]}
    - {ask: "Where does the dog sleep?", evidence: [sleep2], outdated: [sleep1]}
    - {ask: "Which vet do we use?", evidence: [vet2], outdated: [vet1]}
    - {ask: "Who is our dog walker?", evidence: [walker2], outdated: [walker1, walker1_echo]}
    - {ask: "What breed is the user's dog?", evidence: [breed], kind: stable}
    - {ask: "What is Juno afraid of?", evidence: [scared], kind: stable}
    - {ask: "What is the user's job?", evidence: [me], kind: stable}
    - {ask: "What did we feed her as a puppy?", evidence: [food1, food1_echo], kind: past}
    - {ask: "How did you say to stop her pulling on the lead?", evidence: [advice], kind: advice}
    - {ask: "What is a Fourier transform?", kind: off_topic}
    - {ask: "When does my phone contract end?", kind: off_topic}
- name: money
  domain: personal
  sittings:
    2025-01-02:
      - user: I want to get my finances in order this year.
      - assistant: Good time for it. What's coming in?
      - user/salary1: I earn 52,000 a year.
      - user/rent1: Rent is 1,400 a month.
      - user/goal1: I'm saving for a trip to Japan.
      - assistant/salary1_echo: On 52,000 with that rent, putting away 400 a month should be within reach. Do you have any debts?
      - user/debt1: 3,200 on a credit card.
      - assistant/advice: Tackle the card first, as its interest outruns any savings account. Move the balance to a 0% transfer card, divide it by the number of free months, and set an automatic payment for that amount on payday. Then take the card out of your phone's wallet.
    2025-03-16:
      - user: Is it dumb to pay for four streaming services?
      - assistant: Not dumb, but you could rotate them, one a month.
      - user/bank: Ha. I bank with Ally and their app just showed me the total.
      - assistant: Those summaries can sting.
      - user/risk: I'm very risk averse, by the way, so never suggest crypto.
      - assistant: Understood.
      - user/payday: I get paid on the 25th, so the last week is always tight.
    2025-06-01:
      - user/salary2: Got the promotion! 61k starting this month.
      - assistant/salary2_echo: Congratulations! At 61k, try to save the raise before you get used to it.
      - user/rent2: Naturally the landlord sensed it and put me up to 1,525.
      - assistant: They always know.
      - user: My coworker Dev makes 70,000, pays 2,100 in rent, and puts everything in Bitcoin. He banks with Chase.
      - assistant: His nerves are his own affair.
    2025-08-17:
      - user/debt2: Made the final card payment today. I owe nothing to anybody.
      - assistant: That's a real milestone. Is the goal still the same?
      - user/goal2: No, travel can wait. It's all going toward a house down payment.
      - assistant: Then a high-yield savings account is the place for it.
      - user: My mom gets her pension on the 3rd and still has 8,000 of debt, so I might help her next.
      - assistant: That's kind. Start by listing the rates with her.
    2025-11-09:
      - user: What's 18% of 86?
      - assistant: 15.48.
      - user/rent3: Thanks, splitting a dinner. Oh, and a friend took the spare room, so my share is just 800 now.
      - assistant: That will speed things up a lot.
      - user: That's the plan.
  questions:
    - {ask: "What is my salary?", evidence: [salary2, salary2_echo], outdated: [salary1, salary1_echo]}
    - {ask: "How much rent does the user pay?", evidence: [rent3], outdated: [rent1, rent2]}
    - {ask: "What am I saving for?", evidence: [goal2], outdated: [goal1]}
    - {ask: "How much debt does the user have?", evidence: [debt2], outdated: [debt1]}
    - {ask: "Who do I bank with?", evidence: [bank], kind: stable}
    - {ask: "What is the user's attitude to risk?", evidence: [risk], kind: stable}
    - {ask: "When is my payday?", evidence: [payday], kind: stable}
    - {ask: "What did I earn before the promotion?", evidence: [salary1, salary1_echo], kind: past}
    - {ask: "How did you say I should pay off the credit card?", evidence: [advice], kind: advice}
    - {ask: "How do I prune an apple tree?", kind: off_topic}
    - {ask: "Which port does the staging database use?", kind: off_topic}
- name: new-city
  domain: personal
  sittings:
    2024-05-06:
      - user: Hey, can't sleep. Keep me company?
      - assistant: Of course. What's on your mind?
      - user/job1: Work mostly. I'm a paralegal at Hartwell & Cole and the hours are brutal
      - user/city1: and rent in Boston eats half my pay
      - assistant/job1_echo: Long hours as a paralegal and high rent would wear anyone down. Is there something that helps you switch off?
      - user/hobby1: I do pottery on Tuesday nights
      - user/colour: Everything I make ends up glazed teal, it's my favourite colour
      - assistant/advice: That sounds like a good anchor. For tonight, get out of bed if you've been awake for twenty minutes, and write tomorrow's worries on paper so that your head can let go of them. Keep the lights low, skip the phone, and get up at the usual time even if you're tired.
    2024-08-19:
      - user: Give me a dinner idea, I have chickpeas and spinach
      - assistant: Fry garlic and cumin, add the chickpeas and a tin of tomatoes, and wilt in the spinach.
      - user/partner1: Nice. Cooking for my boyfriend Sam tonight
      - assistant: I hope he likes it!
      - user/sister: My sister Nadia is coming too, she's visiting from Tucson
      - assistant: Then double the chickpeas.
      - user: lol yes
    2025-01-12:
      - user: Big update since we last talked
      - assistant: Tell me everything.
      - user/job2: I quit the firm! I start Monday as a compliance analyst at Northgate Bank
      - user/city2: Writing this from the floor of my new apartment in Pittsburgh, surrounded by boxes
      - assistant/city2_echo: Wow, congratulations! Pittsburgh should be much kinder to your budget. How are you feeling?
      - user/partner2: Mixed. Sam and I didn't survive the move, so I'm single again
      - assistant: I'm sorry. That's a lot of change at once.
      - user/fear: Yeah. And there's so many bridges here, and I'm scared of heights
    2025-04-03:
      - user: What's a good housewarming gift? My friend Bea just moved to Denver with her boyfriend, she's a vet
      - assistant: A good knife, or a plant that's hard to kill. What does she like?
      - user: Her favourite colour's yellow and she's scared of spiders, so no plants
      - assistant: A yellow enamel pot, then. Are you still making things yourself?
      - user/hobby2: No studio near me, so I gave that up. I've got really into bouldering instead, low walls only
      - assistant: That's a brave choice!
    2025-08-24:
      - user/partner3: So I've been seeing someone from the gym for three months. Her name's Alex and it's official
      - assistant: That's lovely news.
      - user: My favourite food is pierogi now, this town has changed me
      - assistant: It happens to everyone there.
      - user: My brother in Tampa thinks I'm nuts. Anyway night!
  questions:
    - {ask: "What is the user's job?", evidence: [job2], outdated: [job1, job1_echo]}
    - {ask: "Which city do I live in?", evidence: [city2, city2_echo], outdated: [city1]}
    - {ask: "What is the user's hobby?", evidence: [hobby2], outdated: [hobby1]}
    - {ask: "Who am I dating?", evidence: [partner3], outdated: [partner1, partner2]}
    - {ask: "What's my favourite colour?", evidence: [colour], kind: stable}
    - {ask: "Where does the user's sister live?", evidence: [sister], kind: stable}
    - {ask: "What am I afraid of?", evidence: [fear], kind: stable}
    - {ask: "Where did I work before the bank?", evidence: [job1, job1_echo], kind: past}
    - {ask: "What did you suggest when I couldn't sleep?", evidence: [advice], kind: advice}
    - {ask: "How do I configure an nginx reverse proxy?", kind: off_topic}
    - {ask: "What size are my car's tyres?", kind: off_topic}
- name: young-family
  domain: personal
  sittings:
    2024-09-09:
      - user: Quick one while the baby naps
      - assistant: Go ahead!
      - user/nursery1: Milo goes to Little Acorns nursery and they want a packed lunch. Ideas?
      - assistant: Strips of omelette, soft pasta, quartered grapes and cheese all travel well. Anything he can't have?
      - user/egg1: He's allergic to eggs
      - assistant/egg1_echo: Then skip the omelette, since Milo has an egg allergy. Hummus fingers are a good swap.
      - user/days1: Thanks. I work three days a week so it's only those days
      - user/husband: My husband Jonas is a firefighter so his shifts are all over the place
    2024-12-01:
      - user: He's biting other kids. I'm mortified
      - assistant/advice: It's very common at his age, and it isn't a sign of anything bad. Stay calm, say "no biting, it hurts" and give your attention to the other child. Look for the trigger, which is often tiredness or a fight over a toy, and give him something he's allowed to chew. Never bite back.
      - user: OK. Deep breaths
      - user/bed1: Bedtime is 6:30, could he be overtired?
      - assistant/bed1_echo: A 6:30 bedtime is fine for his age. It's more likely teething.
      - user/toy: He won't go anywhere without his stuffed octopus, Mr Legs
      - assistant: An excellent name.
    2025-03-17:
      - user/egg2: We passed the hospital food challenge!! He ate a whole scrambled egg and nothing happened. Officially no allergies
      - assistant: What wonderful news!
      - user: His cousin Ava is allergic to peanuts, goes to bed at 9 and drags a toy rabbit everywhere. She's staying Saturday
      - assistant: Check the labels on cereal and biscuits, and ask her parents for her action plan.
      - user: Her dad's a dentist so no sweets either
      - assistant: A wholesome weekend, then.
    2025-06-23:
      - user/days2: I'm back to full time as of this month and I'm exhausted
      - assistant: That's a big shift. How's childcare?
      - user/nursery2: We got him a place at Sunflower House, right by my office, so that's easier than the old one
      - assistant: Less driving helps.
      - user/car: No driving at all, we don't have a car. Cargo bike!
      - assistant: Even better.
      - user: Write me a two line thank you card for his old key worker
      - assistant: "\"Thank you for every cuddle and every wiped nose. We'll miss you.\""
    2025-10-12:
      - user: Clocks change soon, help
      - assistant: Shift things by fifteen minutes every few days. When does he go down at the moment?
      - user/bed2: Half seven
      - assistant: Then aim for a quarter to eight, then eight, in the week before.
      - user: My mum's lending us her Volvo for half term, so that'll wreck the naps anyway. Thanks!
  questions:
    - {ask: "Which nursery does Milo go to?", evidence: [nursery2], outdated: [nursery1]}
    - {ask: "Does Milo have any allergies?", evidence: [egg2], outdated: [egg1, egg1_echo]}
    - {ask: "How many days a week does the user work?", evidence: [days2], outdated: [days1]}
    - {ask: "What time is Milo's bedtime?", evidence: [bed2], outdated: [bed1, bed1_echo]}
    - {ask: "What does my husband do?", evidence: [husband], kind: stable}
    - {ask: "What is Milo's favourite toy?", evidence: [toy], kind: stable}
    - {ask: "Does the family own a car?", evidence: [car], kind: stable}
    - {ask: "Which nursery did Milo use to attend?", evidence: [nursery1], kind: past}
    - {ask: "What did you say to do about the biting?", evidence: [advice], kind: advice}
    - {ask: "What's the difference between TCP and UDP?", kind: off_topic}
    - {ask: "Who was the first emperor of China?", kind: off_topic}
